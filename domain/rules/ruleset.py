"""What a rule system must provide. Each has a folder, and a line in `registry`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, convert

from fraylog.domain.dice.die import Roller
from fraylog.domain.refusal import Fault
from fraylog.domain.rules.exchange import (
    Answer,
    Defender,
    Modifier,
    Modifiers,
    Result,
    Roll,
    Strike,
    Threat,
)
from fraylog.domain.rules.fields import Field, describe
from fraylog.domain.rules.reading import Values, merge, read_fields, refuse_faults
from fraylog.domain.rules.sheet import BaseOptions, BaseSheet
from fraylog.domain.typed import match_key, quoted

S = TypeVar("S", bound=BaseSheet)
O = TypeVar("O", bound=BaseOptions)  # noqa: E741
T = TypeVar("T")

_MOST_REMEMBERED = 8_192


class DieAsked(Struct, frozen=True, omit_defaults=True):
    label: str
    sides: int
    after: int | None = None
    """Rolled only when the d20 shows this face."""


class Choice(Struct, frozen=True):
    label: str
    help: str


class Arm(Struct, frozen=True):
    """A weapon or spell with its numbers worked out."""

    kind: Literal["weapon", "spell"]
    name: str
    bonus: int
    modifiers: Modifiers
    damage: str
    damage_dice: list[int]
    max_targets: int
    fields: list[str]


class Defense(Struct, frozen=True):
    name: str
    value: int
    modifiers: Modifiers


class Odds(Struct, frozen=True):
    hit: Fraction
    strengths: Mapping[int, Fraction] | None = None
    double_hit: Fraction | None = None


class Ruleset(ABC, Generic[S, O]):
    """Only `check_strike` and `check_answer` may refuse, so that no refusal depends on a die."""

    name: ClassVar[str]
    version: ClassVar[int]
    """Raise it with any change of outcome, and keep the old one registered for audits."""
    title: ClassVar[str]
    about: ClassVar[str]
    credit: ClassVar[str]
    attack_fields: ClassVar[tuple[Field, ...]]
    attack_dice: ClassVar[tuple[DieAsked, ...]]
    choices: ClassVar[Mapping[str, Choice]]
    conditions: ClassVar[tuple[str, ...]] = ()
    """Those that the rules take account of."""
    unprompted_choice: ClassVar[str]
    """The answer of a target that is not asked."""
    sheet_type: type[S]
    options_type: type[O]

    def __init__(self) -> None:
        self._remembered: dict[int, tuple[Any, Values]] = {}

    @abstractmethod
    def complete(self, sheet: Values, faults: list[Fault]) -> None:
        """Fill in defaults that rest on other fields. Any field may be missing, after a fault."""

    @abstractmethod
    def initiative(self, sheet: S) -> Modifiers: ...

    @abstractmethod
    def arms(self, sheet: S) -> list[Arm]: ...

    @abstractmethod
    def defenses(self, sheet: S, options: O) -> list[Defense]: ...

    @abstractmethod
    def defense_dice(self, sheet: S) -> Mapping[str, DieAsked]:
        """The die that each choice would roll."""

    @abstractmethod
    def check_strike(self, attacker: S, strike: Strike, targets: int) -> Strike:
        """Refuse an attack against the rules, or return it with its names as on the sheet."""

    @abstractmethod
    def damage_dice(self, attacker: S, strike: Strike) -> set[int]:
        """The sides of every die that this attack's damage could roll."""

    @abstractmethod
    def roller(self, target_side: str, options: O) -> Literal["attacker", "defender"]: ...

    @abstractmethod
    def attack(
        self, attacker: S, strike: Strike, target: S, options: O, dice: Roller
    ) -> Threat: ...

    @abstractmethod
    def choices_for(self, threat: Threat, defender: Defender, options: O) -> tuple[str, ...]:
        """What the target may answer. Empty where there is nothing to ask."""

    @abstractmethod
    def check_answer(self, threat: Threat, answer: Answer, defender: Defender, options: O) -> None:
        """Refuse an answer against the rules."""

    @abstractmethod
    def defend(
        self, threat: Threat, answer: Answer, target: S, options: O, dice: Roller, damage: Roller
    ) -> Result: ...

    @abstractmethod
    def odds(self, attacker: S, strike: Strike, target: S, options: O) -> Odds: ...

    @abstractmethod
    def explain(self, roll: Roll) -> str:
        """The rule that a roll fell under. Any of the roll's numbers may have been withheld."""

    def initiative_modifiers(self, sheet: S) -> Modifiers:
        if sheet.initiative_bonus is None:
            return self.initiative(sheet)
        return (Modifier("Initiative bonus", sheet.initiative_bonus),)

    def sheet(self, values: Values) -> S:
        return self._typed(values, self.sheet_type)

    def options(self, values: Values) -> O:
        return self._typed(values, self.options_type)

    def _typed(self, values: Values, shape: type[T]) -> T:
        """Stored values never change, so they are remembered by identity, which is cheap."""
        known = self._remembered.get(id(values))
        if known is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            # Holding the values keeps their id from being given to another object.
            known = self._remembered[id(values)] = (convert(values, shape), values)
        typed: T = known[0]
        return typed

    @property
    def sheet_fields(self) -> tuple[Field, ...]:
        return describe(self.sheet_type)

    @property
    def option_fields(self) -> tuple[Field, ...]:
        return describe(self.options_type)

    def read_sheet(self, raw: object, faults: list[Fault]) -> Values:
        """A sheet in its stored form, with every default. Sound only if no fault was noted."""
        sheet = read_fields(self.sheet_fields, raw, faults)
        sheet.setdefault("visibility", "open" if sheet.get("side") == "party" else "screened")
        for field in self.sheet_fields:
            if field.kind == "list":
                _note_repeated_names(field.name, sheet.get(field.name, ()), faults)
        self.complete(sheet, faults)
        return {field.name: sheet[field.name] for field in self.sheet_fields if field.name in sheet}

    def edit_sheet(self, sheet: Values, patch: Mapping[str, Any]) -> Values:
        """Raises a Refusal that names every fault."""
        own = dict(sheet)
        for field in self.sheet_fields:
            if field.derived:
                without = {name: value for name, value in own.items() if name != field.name}
                if self.read_sheet(without, []).get(field.name) == own.get(field.name):
                    own = without
        faults: list[Fault] = []
        edited = self.read_sheet(merge(self.sheet_fields, own, patch), faults)
        refuse_faults("sheet", faults)
        return edited

    def edit_options(self, options: Values, patch: Mapping[str, Any]) -> Values:
        """Raises a Refusal that names every fault."""
        faults: list[Fault] = []
        edited = read_fields(self.option_fields, merge(self.option_fields, options, patch), faults)
        refuse_faults("options", faults)
        return edited


def _note_repeated_names(field: str, items: list[Values], faults: list[Fault]) -> None:
    # An attack names its weapon, so a second of the same name could never be used.
    first: dict[str, Values] = {}
    for place, item in enumerate(items):
        if "name" not in item:
            continue
        twin = first.setdefault(match_key(item["name"]), item)
        if twin != item:
            message = f"another, unlike this one, is called {quoted(item['name'])}"
            faults.append(Fault(message, f"{field}[{place}].name"))


AnyRuleset = Ruleset[Any, Any]
