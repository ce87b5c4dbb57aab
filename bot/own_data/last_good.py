"""What answers: the operator's last good ingredients, and their model if it is whole."""

import logging
from dataclasses import dataclass, replace

import data
from bot.own_data.folder import DataFolder
from bot.own_data.record import Record, file_checksum, lexicon_checksum, read_record
from engine import DataError, Engine
from engine.knowledge.additions import lay_over
from engine.knowledge.catalogue import Catalogue, read_catalogue
from engine.model import Model

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LastGood:
    record: Record
    catalogue: Catalogue
    model: Model
    is_own_model: bool

    @classmethod
    def of(cls, folder: DataFolder, earlier: "LastGood | None" = None) -> "LastGood":
        """Whatever has become of the model, the own ingredients and their tags hold.

        While those stay the same, it has the catalogue of the `earlier` one.
        """
        record = read_record(folder) or _without_record(folder)
        if earlier and earlier.record.additions == record.additions:
            catalogue = earlier.catalogue
        else:
            catalogue = lay_over(read_catalogue(), record.additions)
        own = _own_model(folder, record, catalogue)
        return cls(record, catalogue, own or Model.load(data.MODEL), own is not None)

    def engine(self) -> Engine:
        return Engine(self.model, self.catalogue)

    def is_outdated(self, folder: DataFolder) -> bool:
        """Whether the operator's files have yet to be built onto this release's data."""
        if self.is_own_model and self.record.shipped_version == shipped_version():
            return False
        return folder.has_own_data()


def shipped_version() -> str:
    return Model.load(data.MODEL).about["version"]


def _without_record(folder: DataFolder) -> Record:
    """Recover what the model holds of own ingredients, and read their file again."""
    if not folder.model.exists() and not folder.ingredients:
        return Record()
    from bot.own_data.recovery import record_from_model
    from engine.build.own.ingredients import OwnIngredients

    record = record_from_model(folder.model)
    if folder.ingredients:
        for past_faults in (False, True):
            own = OwnIngredients(record.ids)
            try:
                read = own.read(folder.ingredients, past_faults=past_faults)
            except (DataError, OSError) as error:
                log.warning("%s", error)
                continue
            # Tags only add up, so a faulty file takes none away from the last good build.
            additions = [*record.additions, *read] if past_faults else read
            return replace(record, additions=additions, ids=own.ids)
    return record


def _own_model(folder: DataFolder, record: Record, catalogue: Catalogue) -> Model | None:
    if not folder.model.exists():
        return None
    try:
        if record.lexicon_checksum != lexicon_checksum(catalogue):
            raise DataError(f"{folder.model.name} was not built for this release.")
        if record.model_checksum != file_checksum(folder.model):
            raise DataError(f"{folder.model.name} is damaged.")
        return Model.load(folder.model)
    except (DataError, OSError) as error:
        log.warning("%s Own recipes do not count until it is rebuilt.", error)
    return None
