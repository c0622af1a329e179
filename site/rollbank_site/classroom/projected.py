"""Charts that can be read from the back of a room."""

from bokeh.plotting import figure


def enlarge(plot: figure) -> figure:
    plot.axis.major_label_text_font_size = "19px"
    plot.axis.axis_label_text_font_size = "19px"
    return plot
