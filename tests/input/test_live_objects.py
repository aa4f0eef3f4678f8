"""Copying a node that refers to a Stage, or to one of its parts."""

import copy
import pickle

import pytest

from dispatcher import Stage
from scenegraph import Node

PARTS = {
    "stage": lambda stage, _: stage,
    "events": lambda stage, _: stage.events,
    "trace": lambda stage, _: stage.events.trace(),
    "modal": Stage.push_modal,
}


@pytest.mark.parametrize("part_of", PARTS.values(), ids=PARTS)
def test_it_is_refused_with_a_remedy_that_works(part_of):
    stage = Stage()
    widget = stage.scene.add(Node("widget"))
    shared = widget.part = part_of(stage, widget)
    for copier in (copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError, match=r"cannot be copied or pickled.*id\(shared\)"):
            copier(widget)
    assert copy.deepcopy(widget, {id(shared): shared}).part is shared
