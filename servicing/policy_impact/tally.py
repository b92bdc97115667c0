"""The running totals of a comparison. Their size does not depend on the book's."""

from pydantic import BaseModel

from servicing.policy_impact.comparison import LoanImpact, Measure, Standing


class Direction(BaseModel):
    """The loans whose figure moves one way. Sizes are never negative."""

    loans: int = 0
    total: int = 0
    largest: int = 0
    largest_loan: str = ""

    def add(self, loan_id: str, size: int) -> None:
        self.loans += 1
        self.total += size
        if size > self.largest:
            self.largest, self.largest_loan = size, loan_id


class Tally(BaseModel):
    standings: dict[Standing, int] = {}
    affected: int = 0
    rises: dict[Measure, Direction] = {}
    falls: dict[Measure, Direction] = {}

    def add(self, impact: LoanImpact) -> None:
        self.standings[impact.standing] = self.standings.get(impact.standing, 0) + 1
        self.affected += bool(impact.moves)
        for move in impact.moves:
            side = self.rises if move.after > move.before else self.falls
            if move.measure not in side:
                side[move.measure] = Direction()
            side[move.measure].add(impact.loan_id, abs(move.after - move.before))
