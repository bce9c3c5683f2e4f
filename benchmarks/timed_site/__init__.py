"""Tabletop as it is, plus a timer round each request and a bare view to compare with."""
