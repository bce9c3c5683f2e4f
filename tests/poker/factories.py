import io

import factory

from poker.models import HandFile
from poker.rules import Kind


class HandFileFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = HandFile

    name = "hands.txt"
    kind = Kind.FIVE
    contents = b"3H JS 3C 7C 5D\n1H KS 9D 7C 2H\nJH 2C JD 2H 4C\n"

    @classmethod
    def _create(cls, model_class, contents, **fields):
        hand_file = model_class(**fields)
        hand_file.store(io.BytesIO(contents))
        return hand_file
