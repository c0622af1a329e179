"""Real buttons and labelled inputs, for templates, where this module is `ui`."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from rollbank_lessons.kit.dice import die
from rollbank_lessons.kit.numbers import number


def attributes(**values: object) -> Markup:
    """HTML attributes: `data_key="r"` gives `data-key="r"`; None and False give nothing."""
    return Markup("").join(
        Markup(' {}="{}"').format(
            name.rstrip("_").replace("_", "-"), "" if value is True else value
        )
        for name, value in values.items()
        if value is not None and value is not False
    )


def button(
    label: object,
    do: str,
    arg: object = None,
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    **more: object,
) -> Markup:
    """A button that calls the action `do`. Kinds: `primary`, `bank`, `quiet`, `small`, `big`.

    A disabled one keeps the keyboard's focus, which a `disabled` attribute would drop.
    """
    values = {
        "class_": f"button {kind}".strip(),
        "data_do": do,
        "data_arg": None if arg is None else str(arg),
        "aria_disabled": None if enabled else "true",
        "aria_pressed": None if pressed is None else str(pressed).lower(),
    }
    return Markup('<button type="button"{}>{}</button>').format(attributes(**values | more), label)


def die_button(face: int | str, do: str, arg: object, chosen: bool, **more: object) -> Markup:
    """A die to tap. Give it an `id` that changes with each roll, and it tumbles in."""
    values: dict[str, object] = {"aria_label": face, "data_repeat": True, "class_": "die-button"}
    enabled = bool(more.pop("enabled", True))
    return button(die(face, False), do, arg, "", enabled, chosen, **values | more)


def choice(
    label: str, name: str, options: Mapping[object, object] | Iterable[object], value: object
) -> Markup:
    """A row of buttons that set the parameter `name`. A mapping gives each value its label."""
    labels = options if isinstance(options, Mapping) else {option: option for option in options}
    buttons = Markup("").join(
        Markup('<button type="button" data-repeat{}>{}</button>').format(
            attributes(
                data_set=name, data_arg=str(option), aria_pressed=str(option == value).lower()
            ),
            text,
        )
        for option, text in labels.items()
    )
    return Markup(
        '<div class="field" role="group" aria-label="{0}">'
        '<span class="label" aria-hidden="true">{0}</span><div class="segments">{1}</div></div>'
    ).format(label, buttons)


def slider(
    label: str, name: str, value: float, low: float, high: float, step: float = 1, shown: str = ""
) -> Markup:
    """A slider that sets the parameter `name` as it moves. `shown` replaces the bare number."""
    shown = shown or number(value, 0 if isinstance(value, int) else 2)
    return Markup(
        '<label class="field slider"><span class="label">{} <b aria-hidden="true">{}</b></span>'
        '<input type="range"{}></label>'
    ).format(
        label,
        shown,
        attributes(data_set=name, min=low, max=high, step=step, value=value, aria_valuetext=shown),
    )


def switch(label: str, name: str, on: bool) -> Markup:
    """A checkbox that sets the Boolean parameter `name`."""
    return Markup('<label class="switch"><input type="checkbox"{}><span>{}</span></label>').format(
        attributes(data_set=name, checked=on), label
    )


def after(milliseconds: int, do: str, arg: object) -> Markup:
    """Call an action after a pause. It fires once for each `arg`, so pass a count of steps."""
    return Markup("<span hidden{}></span>").format(
        attributes(data_after=milliseconds, data_do=do, data_arg=str(arg))
    )
