"""The front end for screen readers and dumb terminals: sentences out, typed commands in."""
