from tabletop.core.names import NAME_LENGTH
from tabletop.models.devices import Device, DeviceLink
from tabletop.models.invitations import AdminInvitation
from tabletop.models.jobs import Job
from tabletop.models.live import LiveRecord, present_versions
from tabletop.models.records import HiddenRecord, Record, RecordQuerySet, Who, record_models
from tabletop.models.rooms import Room, RoomQuerySet, Seat
from tabletop.models.usage import Usage

__all__ = [
    "NAME_LENGTH",
    "AdminInvitation",
    "Device",
    "DeviceLink",
    "HiddenRecord",
    "Job",
    "LiveRecord",
    "Record",
    "RecordQuerySet",
    "Room",
    "RoomQuerySet",
    "Seat",
    "Usage",
    "Who",
    "present_versions",
    "record_models",
]
