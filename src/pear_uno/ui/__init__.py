"""The front ends (the screen, plain lines, JSON lines and phones), and the model they draw."""
