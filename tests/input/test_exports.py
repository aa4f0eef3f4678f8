import dispatcher
from dispatcher import core, input


def test_the_package_exports_the_names_of_both_layers():
    assert sorted(dispatcher.__all__) == sorted([*core.__all__, *input.__all__])
    for layer in (core, input):
        assert all(getattr(dispatcher, name) is getattr(layer, name) for name in layer.__all__)
