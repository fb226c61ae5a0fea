"""What a player knows and may do. Every front end shares it; it has no urwid and no words."""
