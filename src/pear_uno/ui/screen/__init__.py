"""The full-screen front end.

A frame is a picture on a grid of cells, with urwid's widgets laid over it for menus, forms, text
to read and text to type. A key goes to the page on top, which changes some state or sends a
command. What a player may do is decided in `ui/model`. Imports run one way:

    screen    the input and render tasks
    pages     what keys do, and which page leads to which
    gate      holds back inputs that the player cannot have meant
    window    the stack of open pages, their alerts, and the frame that shows them
    widgets   forms, lists and text fields, made of urwid's
    draw      state in, cells out; changes nothing
    display   the terminal itself, through urwid
    inputs    keys, clicks and pastes, from what a terminal sends
    paint     the grid, and the cards, panels and lettering that go on it
"""
