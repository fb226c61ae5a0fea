"""The full-screen front end.

Every frame is drawn afresh on a grid of cells. A key goes to the page on top, which changes some
state or sends a command; a click is the key that was drawn under the pointer. Imports run one way:

    screen   the input and render tasks
    pages    what keys do, and which page leads to which
    draw     state in, cells out; changes nothing
    state    what is known of a game, a form, a war or a replay; talks to the session
    paint    the grid, and the cards, panels and lettering that go on it
    display  the terminal itself, through urwid
"""
