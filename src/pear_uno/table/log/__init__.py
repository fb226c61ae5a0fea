"""The entries of a table, the state that they fold into, and how two logs are compared."""
