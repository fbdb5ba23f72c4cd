"""Prints the probe's widgets as a screen reader gets them, and presses the button "Done"."""

import time
from collections.abc import Iterator

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402


def announce_a_screen_reader() -> None:
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    for flag in ("IsEnabled", "ScreenReaderEnabled"):
        arguments = GLib.Variant("(ssv)", ("org.a11y.Status", flag, GLib.Variant("b", True)))
        bus.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set", arguments, None, 0, -1)


def descendants(parent: Atspi.Accessible) -> Iterator[Atspi.Accessible]:
    parent.clear_cache()
    for index in range(parent.get_child_count()):
        child = parent.get_child_at_index(index)
        yield child
        yield from descendants(child)


def main() -> None:
    announce_a_screen_reader()
    widgets: list[Atspi.Accessible] = []
    while not any(widget.get_name() == "Done" for widget in widgets):
        time.sleep(0.1)
        widgets = list(descendants(Atspi.get_desktop(0)))
    for widget in widgets:
        focused = widget.get_state_set().contains(Atspi.StateType.FOCUSED)
        print(widget.get_role_name(), widget.get_name(), "focused" if focused else "")
    next(widget for widget in widgets if widget.get_name() == "Done").do_action(0)


main()
