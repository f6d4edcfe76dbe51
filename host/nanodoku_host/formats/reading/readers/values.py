"""What brackets and records hold."""


class Word(str):
    """A string that is long enough to be a row, with its place."""

    where: str


class Bracket:
    """A list or an object. In source code it may be both, as a call's arguments are."""

    def __init__(self, where: str) -> None:
        self.where = where
        self.values: list[Value] = []
        self.fields: dict[str, Value] = {}

    def add(self, key: str, value: "Value", where: str) -> None:
        if isinstance(value, str) and len(value) >= 4:
            value = Word(value)
            value.where = where
        if not key:
            self.values.append(value)
        elif self.fields.setdefault(key, value) is not value:  # A key may come twice.
            self.fields[f"{key} {len(self.fields)}"] = value

    def get(self, *keys: str) -> "Value":
        """The value under any of these keys, in any case, or "" for none."""
        return next((value for key, value in self.fields.items() if key.lower() in keys), "")

    def text(self, *keys: str) -> str:
        value = self.get(*keys)
        return str(value) if isinstance(value, str) and value != "null" else ""

    @property
    def words(self) -> list[str]:
        return [value for value in self.values if isinstance(value, str)]


Value = str | Bracket
