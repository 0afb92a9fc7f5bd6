"""A mock exam: a paper dealt from a quiz file, a clock, and no marks until it is handed in."""

import hashlib
import json
import math
import secrets
import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from deltak.practice.answers import tidied
from deltak.practice.catalogue import practice_stream
from deltak.practice.rounds import Round, problem_of
from deltak.practice.steps import Action, Step
from deltak.practice.store import SavedMock, Store
from deltak_generator.authoring.quiz import Quiz
from deltak_generator.drawing.variant import Variant
from deltak_generator.exam.dealing import Dealer

_MINUTES_A_POINT = 2
_GRACE = 3  # seconds, for an answer that was on its way when time ran out


class Mock:
    """The sittings of one quiz. Their clocks run on while the program is closed."""

    def __init__(
        self, store: Store, quiz: Quiz, seed: str | None = None, minutes: int | None = None
    ) -> None:
        self.store, self.quiz, self.seed = store, quiz, seed
        self.points = quiz.points
        usual = quiz.file.minutes or max(5, math.ceil(_MINUTES_A_POINT * self.points))
        self.minutes = minutes or usual
        sources = [quiz.source, *(problem.template.source for problem in quiz.problems)]
        self._digest = hashlib.sha256(json.dumps(sources).encode()).hexdigest()
        self._papers: dict[str, tuple[Variant, ...]] = {}

    def latest(self) -> "Sitting | None":
        saved = self.store.last_mock(self._digest)
        if saved is None or self.seed not in (None, saved.seed):
            return None
        return Sitting(self, saved)

    def sit(self) -> "Sitting":
        """The sitting that is under way, or else a new one."""
        sitting = self.latest()
        if sitting and not sitting.saved.is_handed_in:
            return sitting
        seed = secrets.token_hex(3) if self.seed is None else self.seed
        templates = {problem.template.id: problem.template for problem in self.quiz.problems}
        problems = [
            replace(problem_of(templates[variant.template]), parts=len(variant.parts))
            for variant in self.paper(seed)
        ]
        self.store.start_mock(self._digest, seed, time.time() + 60 * self.minutes, problems)
        sitting = self.latest()
        assert sitting
        return sitting

    def paper(self, seed: str) -> tuple[Variant, ...]:
        if seed not in self._papers:
            dealer = Dealer(self.quiz, seed)
            dealer.stream = practice_stream(seed, "mock")
            self._papers[seed] = dealer.paper(dealer.seat(1)).problems
        return self._papers[seed]


class Sitting:
    def __init__(self, mock: Mock, saved: SavedMock) -> None:
        self.mock, self.saved, self.store = mock, saved, mock.store
        pairs = zip(self.store.mock_rounds(saved.id), mock.paper(saved.seed), strict=True)
        self.rounds = [Round(self.store, *pair, mock.quiz.credit) for pair in pairs]
        self.parts = {
            f"{number}{letter}": (one, index)
            for number, one in enumerate(self.rounds, 1)
            for index, letter in enumerate(one.letters)
        }

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(self.saved.deadline - time.time()))

    def write(self, label: str, typed: str) -> None:
        """Keep an answer, unless it comes too late."""
        one, index = self.parts[label]
        if not self.saved.is_handed_in and time.time() < self.saved.deadline + _GRACE:
            self.store.add(one.saved.id, Step(index, Action.DRAFT, tidied(typed)))
            one.refresh()

    def hand_in(self) -> None:
        self.store.hand_in(self.saved.id, list(self._marking()))
        self.saved = replace(self.saved, is_handed_in=True)
        for one in self.rounds:
            one.refresh()

    def _marking(self) -> Iterator[tuple[int, Step]]:
        for one in self.rounds:
            one.refresh()
            answers = [work.draft for work in one.work]
            for index, (text, mark) in enumerate(zip(answers, one.marks(answers), strict=True)):
                if one.questions[index].is_self_checked:
                    yield one.saved.id, Step(index, Action.RUBRIC, text)
                else:
                    yield one.saved.id, one.tried(index, text, mark)
                    yield one.saved.id, Step(index, Action.REVEAL)

    @property
    def total(self) -> Fraction:
        earned = (one.points(index) for one, index in self.parts.values())
        return sum(filter(None, earned), Fraction(0))

    @property
    def pending(self) -> list[str]:
        """The parts that have no mark yet."""
        return [label for label, (one, index) in self.parts.items() if one.points(index) is None]
