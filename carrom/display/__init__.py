"""Turns stored games into what pages, the admin and downloads show."""
