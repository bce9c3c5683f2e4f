"""The web server: Django as WSGI in thread pools, behind a small ASGI front.

The front does all the waiting (on slow uploads and downloads, and on open event streams),
so that no thread ever waits on a browser.
"""
