"""The built-in functions, a module to a subject. The registry imports every module here."""
