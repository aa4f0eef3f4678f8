"""Keeping a subclass's fields and class attributes from hiding the properties of `Node`."""

from types import MemberDescriptorType


def uncover_properties(kind: type, base: type) -> None:
    """Make a field or slot that is named like a settable property of `base` be that property.

    Left alone, it would hold a value that picking never sees. So would a bare class attribute,
    which raises `TypeError`. A subclass's own property or method is its own business.
    """
    fields = getattr(kind, "__dataclass_fields__", ())
    for name in dir(base):
        built_in = getattr(base, name, None)
        if not isinstance(built_in, property) or built_in.fset is None:
            continue
        found = next(vars(owner)[name] for owner in kind.__mro__ if name in vars(owner))
        is_bare_value = not hasattr(type(found), "__get__")
        if isinstance(found, MemberDescriptorType) or (is_bare_value and name in fields):
            setattr(kind, name, built_in)
        elif is_bare_value:
            raise TypeError(
                f"the class attribute {kind.__name__}.{name} hides the node's own {name} and would "
                f"have no effect; set self.{name} in __init__, or give it another name"
            )
