"""What a browser may send over the chat socket."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from servicing.agent.transcript import MAX_TURNS
from servicing.records import Button, Choice

MAX_FRAME_BYTES = 16 * 1024

TurnNumber = Annotated[int, Field(ge=0, le=MAX_TURNS)]


class Frame(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Resume(Frame):
    type: Literal["resume"]
    # The page has every turn up to this one in its final form.
    settled: TurnNumber


class Say(Frame):
    type: Literal["say"]
    # The last turn that the customer had in front of them.
    after: TurnNumber
    text: str = Field(repr=False)


class Press(Frame):
    type: Literal["press"]
    after: TurnNumber
    action: UUID
    choice: Choice
    code: str | None = Field(None, max_length=32, repr=False)

    @property
    def button(self) -> Button:
        return Button(self.action, self.choice)


FRAMES: TypeAdapter[Resume | Say | Press] = TypeAdapter(Annotated[Resume | Say | Press, Field(discriminator="type")])
