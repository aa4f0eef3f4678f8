"""The card table in Qt."""

from PySide6.QtCore import QElapsedTimer, QPointF, Qt, QTimerEvent
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from dispatcher.adapters.qt import QtAdapter

from .pen import Fill, Text
from .picture import picture
from .table import HEIGHT, TITLE, WIDTH, Table


class View(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.setFixedSize(WIDTH, HEIGHT)
        self.table = table
        self.marks = picture(table)
        QtAdapter(table.stage, self)
        self.clock = QElapsedTimer()
        self.clock.start()
        self.startTimer(16)

    def timerEvent(self, _event: QTimerEvent) -> None:  # noqa: N802
        self.table.stage.update(self.clock.restart() / 1000)
        if not self.table.is_open:
            self.close()
        elif (marks := picture(self.table)) != self.marks:
            self.marks = marks
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark in self.marks:
                painter.save()
                draw(painter, mark)
                painter.restore()


def draw(painter: QPainter, mark: Fill | Text) -> None:
    if isinstance(mark, Fill):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(mark.color))
        painter.drawPolygon([QPointF(x, y) for x, y in mark.points])
        return
    font = painter.font()
    font.setPixelSize(mark.pixels)
    font.setBold(mark.is_bold)
    painter.setFont(font)
    painter.setPen(QColor(mark.color))
    painter.translate(mark.x, mark.y)
    painter.rotate(-mark.angle)
    metrics = painter.fontMetrics()
    start = -metrics.horizontalAdvance(mark.string) / 2 if mark.is_centered else 0
    painter.drawText(QPointF(start, metrics.capHeight() / 2), mark.string)


def run(table: Table) -> None:
    application = QApplication([])
    view = View(table)
    view.show()
    application.exec()
