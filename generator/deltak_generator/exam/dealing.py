"""Deal a paper to each seat, avoiding answers that an earlier paper has."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from deltak_core.words import counted
from deltak_generator.authoring.quiz import Problem, Quiz
from deltak_generator.drawing.drawer import Draw, Drawer
from deltak_generator.drawing.stream import Stream
from deltak_generator.exam.codes import new_code
from deltak_generator.exam.record import Paper, Seat, Student

_MOST_REDRAWS = 200
_FEW_REDRAWS = 3  # once a problem has shown that its answers are used up


class Dealer:
    def __init__(self, quiz: Quiz, seed: str) -> None:
        self.quiz, self.stream = quiz, Stream.seeded(seed)
        self.drawers = {p: Drawer(p.template, p.fixed, p.points, p.where) for p in quiz.problems}
        self._codes: set[str] = set()
        self._answers: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._repeats: Counter[str] = Counter()
        self._earlier_repeats: Counter[str] = Counter()

    def seat(self, number: int, student: Student | None = None) -> Seat:
        stream = self._stream_of(number, student).fork("code")
        while (code := new_code(stream)) in self._codes:
            pass
        self._codes.add(code)
        return Seat(code, number, student)

    def paper(self, seat: Seat) -> Paper:
        return Paper(seat.code, tuple(drawer.written(draw) for drawer, draw in self._draws(seat)))

    def recall(self, seats: Iterable[Seat]) -> None:
        """Take note of papers dealt earlier, so that no new one has their codes or answers."""
        for seat in seats:
            self._codes.add(seat.code)
            self._draws(seat)
        self._earlier_repeats = self._repeats.copy()

    def _draws(self, seat: Seat) -> list[tuple[Drawer, Draw]]:
        stream = self._stream_of(seat.number, seat.student)
        draws = []
        uses: Counter[str] = Counter()
        for slot in self.quiz.slots:
            pool = stream.fork("pool", *(problem.template.id for problem in slot.problems))
            picked = pool.shuffled(slot.problems)[: slot.pick]
            for problem in sorted(picked, key=slot.problems.index):
                # By id rather than by place, so that adding a problem redraws no other.
                identifier = problem.template.id
                uses[identifier] += 1
                draw = self._fresh_draw(problem, stream.fork(identifier, uses[identifier]))
                draws.append((self.drawers[problem], draw))
        return draws

    @property
    def warnings(self) -> list[str]:
        return [
            f"{identifier} has too few answers ({len(self._answers[identifier])} were found), "
            f"so it repeats an earlier paper's on {counted(count, 'paper')}. Widen its parameters."
            for identifier, count in (self._repeats - self._earlier_repeats).items()
        ]

    def _stream_of(self, number: int, student: Student | None) -> Stream:
        return (
            self.stream.fork("student", student.id)
            if student
            else self.stream.fork("variant", number)
        )

    def _fresh_draw(self, problem: Problem, stream: Stream) -> Draw:
        drawer, identifier = self.drawers[problem], problem.template.id
        draws = drawer.draws(stream)
        first = next(draws)
        if not drawer.is_random:
            return first
        seen = self._answers[identifier]
        tries = _FEW_REDRAWS if self._repeats[identifier] else _MOST_REDRAWS
        candidates = chain([first], islice(draws, tries))
        draw = next((one for one in candidates if one.signature not in seen), None)
        if draw is None:
            self._repeats[identifier] += 1
            return first
        seen.add(draw.signature)
        return draw
