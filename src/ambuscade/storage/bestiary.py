"""Where a campaign looks a creature up by name."""

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.creature import PARTY
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.storage import kept
from ambuscade.storage.database import Database

OWN = "creature"


class CampaignBestiary:
    """The GM's own creatures, then the built-in ones. The party is last: an ally called Wolf is not every wolf."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.built_in = BuiltIn()

    def own(self, name: str) -> Sheet | None:
        with self._database.reading() as connection:
            record = kept.get(connection, OWN, folded(name))
            return Sheet.model_validate(record) if record else None

    def find(self, name: str, rules: RulesId) -> Sheet | None:
        return self.own(name) or self.built_in.find(name, rules) or self._member(name)

    def names(self, rules: RulesId) -> list[str]:
        with self._database.reading() as connection:
            query = "SELECT json_extract(value, '$.name') FROM kept WHERE kind IN (?, ?) ORDER BY kind, id"
            kept_names = [name for (name,) in connection.execute(query, (OWN, PARTY))]
        return list(dict.fromkeys([*kept_names, *self.built_in.names(rules)]))

    def _member(self, name: str) -> Sheet | None:
        with self._database.reading() as connection:
            member = kept.member(connection, kept.member_keys(connection).get(folded(name), ""))
        return member.sheet if member else None
