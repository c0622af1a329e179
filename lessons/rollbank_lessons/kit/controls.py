"""Buttons and labelled inputs for templates, which know this module as `ui`.

A slider, a choice or a switch is made from the parameter that it sets, as in
`ui.slider(it.param.dice)`. The parameter supplies the label, the value, and the bounds or options,
and any argument that you pass replaces what the parameter says. If the first argument is a label
and not a parameter, the arguments after it must describe the whole control.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeAlias

import param
from markupsafe import Markup, escape

from rollbank_lessons.kit.dice import die
from rollbank_lessons.kit.numbers import number

Source: TypeAlias = "param.Parameter[Any] | str"


def attributes(**values: object) -> Markup:
    """Write keyword arguments as HTML attributes, each with a space before it.

    Underscores become hyphens, and a final one is dropped. True gives an empty attribute, and
    None and False give none.

    >>> print(attributes(class_="wide", data_key="r", hidden=False).strip())
    class="wide" data-key="r"
    """
    # A figure can have hundreds of attributes, and `Markup.format` takes several times as long.
    written = (
        f' {_attribute_name(name)}="{"" if value is True else escape(value)}"'
        for name, value in values.items()
        if value is not None and value is not False
    )
    return Markup("".join(written))


@cache
def _attribute_name(keyword: str) -> str:
    return str(escape(keyword.rstrip("_").replace("_", "-")))


def disabled(off: object, why_not: str = "") -> Markup:
    """The attributes that disable a button of your own HTML while `off` is true.

    A tap on the button then shows the sentence `why_not`. The button keeps the keyboard's focus,
    which HTML's own `disabled` attribute would take away.
    """
    return attributes(aria_disabled="true", data_why_not=why_not or None) if off else Markup()


def button(
    label: object,
    do: str,
    arg: object = None,
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    why_not: str = "",
    **more: object,
) -> Markup:
    """A button that calls an action.

    Args:
        label: The words on the button.
        do: The name of the action.
        arg: The action's argument, if it takes one.
        kind: Any of `primary`, `bank`, `quiet`, `small` and `big`, with spaces between.
        enabled: Whether a press calls the action.
        pressed: Whether the button is switched on, if it is one that stays on.
        why_not: The sentence that answers a tap while the button is disabled.
        more: Further attributes, as for `attributes`.
    """
    values = {
        "class_": f"button {kind}".strip(),
        "data_do": do,
        "data_arg": None if arg is None else str(arg),
        "aria_pressed": None if pressed is None else str(pressed).lower(),
    }
    written = f"{attributes(**values | more)}{disabled(not enabled, why_not)}"
    return Markup(f'<button type="button"{written}>{escape(label)}</button>')


def die_button(face: int | str, do: str, arg: object, chosen: bool, **more: Any) -> Markup:
    """A die that calls the action `do` with `arg`, and is raised while it is `chosen`.

    `more` is passed on to `button`. Give the die an `id` that changes with each roll, and it
    tumbles in.
    """
    values: dict[str, Any] = {"aria_label": face, "data_repeat": True, "class_": "die-button"}
    return button(die(face, labelled=False), do, arg, pressed=chosen, **values | more)


def choice(
    source: Source,
    name: str = "",
    options: Mapping[Any, object] | Iterable[object] | None = None,
    value: object = None,
    *,
    label: str = "",
) -> Markup:
    """A row of buttons, one for each of the options of a `param.Selector`.

    Args:
        source: The parameter. Give it `objects={"Words": value}` to name its options.
        name: The name of the parameter to set.
        options: The values to offer, or a mapping from each value to its words.
        value: The option that is chosen.
        label: The words above the row.
    """
    label, name, value = _describe(source, label, name, value)
    if options is None and isinstance(source, param.Selector):
        options = {option: words for words, option in source.get_range().items()}
    if not isinstance(options, Mapping):
        options = {option: option for option in options or ()}
    buttons = Markup("").join(
        Markup('<button type="button" data-repeat{}>{}</button>').format(
            attributes(
                data_set=name, data_arg=str(option), aria_pressed=str(option == value).lower()
            ),
            words,
        )
        for option, words in options.items()
    )
    return Markup(
        '<div class="field" role="group" aria-label="{0}">'
        '<span class="label" aria-hidden="true">{0}</span><div class="segments">{1}</div></div>'
    ).format(label, buttons)


def slider(
    source: Source,
    name: str = "",
    value: float | None = None,
    low: float | None = None,
    high: float | None = None,
    step: float | None = None,
    shown: str = "",
    *,
    label: str = "",
) -> Markup:
    """A slider that sets a `param.Integer` or a `param.Number` as it moves.

    Args:
        source: The parameter. Its `softbounds`, or else its `bounds`, are the slider's ends.
        name: The name of the parameter to set.
        value: Where the handle stands.
        low: The value at the left end.
        high: The value at the right end.
        step: The gap between values. It is 1 if the parameter has no `step`.
        shown: The words to show in place of the bare number.
        label: The words above the slider.
    """
    label, name, current = _describe(source, label, name, value)
    if isinstance(source, param.Number):
        lowest, highest = source.get_soft_bounds()
        low = lowest if low is None else low
        high = highest if high is None else high
        step = step or source.step
    if low is None or high is None:
        raise ValueError(f"The slider for {name!r} needs both ends: give its parameter `bounds`.")
    shown = shown or number(current, 0 if isinstance(current, int) else 2)
    ends = attributes(name=name, data_set=name, min=low, max=high, step=step or 1, value=current)
    return Markup(
        '<label class="field slider"><span class="label">{0} <b aria-hidden="true">{1}</b></span>'
        '<input type="range"{2} aria-valuetext="{1}"></label>'
    ).format(label, shown, ends)


def switch(source: Source, name: str = "", on: bool | None = None, *, label: str = "") -> Markup:
    """A checkbox that sets a `param.Boolean`.

    Args:
        source: The parameter.
        name: The name of the parameter to set.
        on: Whether the box is ticked.
        label: The words beside the box.
    """
    label, name, ticked = _describe(source, label, name, on)
    return Markup('<label class="switch"><input type="checkbox"{}><span>{}</span></label>').format(
        attributes(data_set=name, checked=bool(ticked)), label
    )


def letter_keys(on: bool) -> Markup:
    """An attribute for an element around buttons that have a `data-key`.

    While `on` is false, keys that type a character don't press those buttons, so that dictation
    and stray typing do nothing. Space, Enter and the arrow keys still work.
    """
    return attributes(data_no_letter_keys=not on)


def after(milliseconds: int, do: str, arg: object) -> Markup:
    """Call the action `do` after a pause. It is called once for each `arg`, so pass a count."""
    return Markup("<span hidden{}></span>").format(
        attributes(data_after=milliseconds, data_do=do, data_arg=str(arg))
    )


def _describe(source: Any, label: str, name: str, value: object) -> tuple[str, str, Any]:
    """A control's label, name and value: those given, or else those of its parameter."""
    if not isinstance(source, param.Parameter):
        return label or source, name, value
    value = getattr(source.owner, str(source.name)) if value is None else value
    return label or str(source.label), name or str(source.name), value
