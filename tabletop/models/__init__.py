from tabletop.models.devices import Device, DeviceLink
from tabletop.models.farewells import Farewell
from tabletop.models.invitations import AdminInvitation
from tabletop.models.jobs import Job
from tabletop.models.live import LiveRecord, present_versions
from tabletop.models.presses import Press
from tabletop.models.records import HiddenRecord, Record, RecordQuerySet, record_models
from tabletop.models.roles import ANYONE, LINK_HOLDER, OWNER, PLAYER, Role
from tabletop.models.rooms import Room, RoomQuerySet, Seat
from tabletop.models.usage import Usage

__all__ = [
    "ANYONE",
    "LINK_HOLDER",
    "OWNER",
    "PLAYER",
    "AdminInvitation",
    "Device",
    "DeviceLink",
    "Farewell",
    "HiddenRecord",
    "Job",
    "LiveRecord",
    "Press",
    "Record",
    "RecordQuerySet",
    "Role",
    "Room",
    "RoomQuerySet",
    "Seat",
    "Usage",
    "present_versions",
    "record_models",
]
