"""Backups that any later version can restore, on either kind of database.

An archive is a zip file: `manifest.json`, and one file of JSON lines per table. Tables are read and
written through the models as the archive's migrations left them, never through today's classes.
"""
