"""The built-in functions, a module to a group. The registry imports every module here."""
