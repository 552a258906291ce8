"""Uncertain numbers and their arithmetic; lists, tables and reports."""
