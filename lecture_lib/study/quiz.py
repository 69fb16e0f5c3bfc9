"""Pausa Ativa: commit to true or false, read the reason, test the claim."""

from collections.abc import Sequence
from html import escape

from lecture_lib.i18n import _
from lecture_lib.study import progress
from lecture_lib.study.catalog import find_set
from lecture_lib.study.content import Claim
from lecture_lib.study.panel import Panel, button, folded, paragraph, picture, prose


def _reason(claim: Claim, answer: bool | None) -> str:
    if answer is None:
        look, lead = "", _("It is true.") if claim.key else _("It is false.")
    elif answer == claim.key:
        look, lead = "study-right", "✓ " + (_("Yes, it is true.") if claim.key else _("Yes, it is false."))
    else:
        look, lead = "study-not-yet", "✗ " + (_("No, it is true.") if claim.key else _("No, it is false."))
    return f'<div class="study-card study-news {look}">{paragraph(_(claim.reason), lead=lead)}</div>'


def _experiment(claim: Claim) -> tuple[str, str]:
    """The evidence as HTML: its text and its picture."""
    evidence = claim.experiment()
    lead = _("The test agrees with the claim.") if evidence.holds else _("The test refutes the claim.")
    return paragraph(evidence.text, "news", lead), picture(evidence.picture)


class Quiz(Panel):
    """One claim at a time. It always starts blank, and a key reaches the browser only once it is asked for."""

    def __init__(self, name: str, claims: Sequence[Claim]) -> None:
        self.name, self.claims = name, list(claims)
        self.place = 0
        self.answers: dict[int, bool | None] = {}  # None: revealed without an answer
        self.evidence: dict[int, tuple[str, str]] = {}
        saved, self.notice = progress.read()
        self.met = set(saved["claims"])

    def act(self, action: str, *details: str) -> str:
        place = self.place = int(details[0])
        claim = self.claims[place]
        if action == "test" and place in self.answers:
            self.evidence[place] = _experiment(claim)
        elif action == "reveal":
            self.answers.setdefault(place, None)
        elif action in ("true", "false") and place not in self.answers:
            answer = self.answers[place] = action == "true"
            attempt = {"answer": answer, "right": answer == claim.key}
            self.notice = progress.record("claims", claim.id, latest=attempt)
        if place not in self.answers:
            return ""  # the claim itself, so that a second press of the key commits to nothing
        return f"next {self._next()}" if place in self.evidence else f"test {place}"

    def _next(self) -> int | None:
        """The nearest claim ahead that is still open, going round to those that were skipped."""
        ahead = [*range(self.place + 1, len(self.claims)), *range(self.place)]
        return next((place for place in ahead if place not in self.answers), None)

    def _mark(self, place: int) -> str:
        if place not in self.answers:
            sign, look, label = "", "", _("Claim {number}: open")
        elif self.answers[place] is None:
            sign, look, label = " •", "", _("Claim {number}: revealed")
        elif self.answers[place] == self.claims[place].key:
            sign, look, label = " ✓", "study-right", _("Claim {number}: right")
        else:
            sign, look, label = " ✗", "study-not-yet", _("Claim {number}: missed")
        label, current = label.format(number=place + 1), str(place == self.place).lower()
        return button(
            f"{place + 1}{sign}", f"go {place}", look, aria_label=label, title=label, aria_current=current
        )

    def _question(self) -> str:
        place = self.place
        buttons = button(_("True"), f"true {place}", "study-vote") + button(
            _("False"), f"false {place}", "study-vote"
        )
        purpose = _("For a vote by hand: shows the key and saves nothing")
        buttons += button(_("Reveal"), f"reveal {place}", "study-aside", title=purpose)
        return f'<div class="study-row">{buttons}</div>'

    def _feedback(self) -> str:
        place, following = self.place, self._next()
        text, image = self.evidence.get(place, ("", ""))
        buttons = "" if text else button(_("Test it"), f"test {place}")
        given = {at: answer for at, answer in self.answers.items() if answer is not None}
        if following is not None:
            buttons += button(_("Next claim"), f"next {following}")
        elif given:
            right = sum(answer == self.claims[at].key for at, answer in given.items())
            buttons += paragraph(
                _("Finished: {right} of {count} right.").format(right=right, count=len(given))
            )
        reason = _reason(self.claims[place], self.answers[place])
        return f'<div class="study-split"><div>{reason}{text}<div class="study-row">{buttons}</div></div>{image}</div>'

    def html(self) -> str:
        claim, answered = self.claims[self.place], self.place in self.answers
        marks = "".join(map(self._mark, range(len(self.claims))))
        before = _("Answered before; try it afresh.") if claim.id in self.met and not answered else ""
        return (
            '<div class="study-quiz">'
            f'<div class="study-row"><strong>{escape(_("True or false?"))}</strong>'
            f'<div class="study-marks">{marks}</div><small>{escape(before)}</small></div>'
            f'<p class="study-claim" tabindex="-1">{prose(_(claim.text))}</p>'
            f"{self._feedback() if answered else self._question()}{paragraph(self.notice, 'notice')}</div>"
        )

    def still(self) -> str:
        claims = "".join(f"<li>{prose(_(claim.text))}</li>" for claim in self.claims)
        return f"{paragraph(_('Run this cell to answer.'), lead=_('True or false?'))}<ol>{claims}</ol>"

    def web(self) -> str:
        forms = []
        for place, claim in enumerate(self.claims, start=1):
            votes = "".join(
                f'<label><input type="radio" name="vote" value="{"right" if answer == claim.key else "wrong"}"> '
                f"{escape(label)}</label>"
                for answer, label in ((True, _("True")), (False, _("False")))
            )
            text, image = _experiment(claim)
            test = folded(_("Test it"), f'<div class="study-split"><div>{text}</div>{image}</div>')
            forms.append(
                f'<form class="study-quiz" autocomplete="off"><fieldset>'
                f'<legend class="study-claim">{place}. {prose(_(claim.text))}</legend>'
                f'<div class="study-row">{votes}</div></fieldset>'
                f'<div aria-live="polite">{_reason(claim, True)}{_reason(claim, False)}</div>{test}</form>'
            )
        return "".join(forms)

    def __repr__(self) -> str:
        lines = [f"{place}. {_(claim.text)}" for place, claim in enumerate(self.claims, start=1)]
        return "\n".join([_("True or false?"), *lines])


def pausa(*sets: str) -> Quiz:
    """A quiz on the claims of these sets, such as `pausa("1")` or `pausa("3a", "3b")`."""
    names = list(dict.fromkeys(map(str, sets))) or [""]
    return Quiz(f"pausa {names}", [claim for name in names for claim in find_set(name)])
