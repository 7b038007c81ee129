"""What one reading has asked, assumed and left out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from desk.imports.cargo import Ambiguous, Question, Skipped


@dataclass
class Asking:
    answers: Mapping[str, str]
    assumed: dict[str, Question] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    unanswered: dict[str, Question] = field(default_factory=dict)

    def assume(self, question: Question) -> str:
        """Her answer, or else the suggestion. The preview shows which, and she may change it."""
        answer = self._answer(question)
        answer = question.suggested if answer is None else answer
        self.assumed.setdefault(question.key, replace(question, suggested=answer))
        return answer

    def insist(self, question: Question) -> str:
        """Without an answer, reading goes on only so as to ask everything at once."""
        if self._answer(question) is not None:
            return self.assume(question)
        self.unanswered.setdefault(question.key, question)
        return question.choices[0][0]

    def skip(self, what: str, why: str) -> None:
        self.skipped.append(Skipped(what, why))

    def stop_if_unsure(self) -> None:
        if questions := list(self.unanswered.values()):
            raise Ambiguous(" ".join(f"{each.words} {each.help}" for each in questions), questions)

    def _answer(self, question: Question) -> str | None:
        answer = self.answers.get(question.key)
        if answer is None or (question.choices and answer not in dict(question.choices)):
            return None
        return answer.strip() if answer.strip() or question.optional else None
