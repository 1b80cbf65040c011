"""Puts a question to a site's agent, and waits for its answer.

The question, the agent's poll and its answer can each reach a different replica, so the replicas pass them to
each other on the bus. A question is repeated until it is answered, since its agent may be between two polls.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import uuid4

import nats.errors
from nats.aio.msg import Msg
from pydantic import ValidationError

from fleetline.client.connection import DISCONNECTED
from fleetline.contracts.deployer import PreviewDeployment, ReadPodLogs
from fleetline.contracts.errors import Conflict, Internal, Invalid, Refusal, Unavailable
from fleetline.contracts.gateway import QUESTIONS, Answer, Answered, AskAgent, Question
from fleetline.contracts.messages import Record, Request
from fleetline.contracts.placement import site_target
from fleetline.contracts.stage import AllowDryRun, DraftChoice, GetSite
from fleetline_dashboard.bus.backend import Backend
from fleetline_dashboard.domain.agent_requests import MAX_REASON_LENGTH
from fleetline_dashboard.gateway.polls import Polls

_SUBJECTS = "fleetline.gateway"
_REPEAT_SECONDS = 1
_TIMEOUT_SECONDS = 90


class Questions:
    def __init__(self, backend: Backend, polls: Polls) -> None:
        self._backend = backend
        self._polls = polls
        self._awaited: dict[tuple[str, str], asyncio.Future[Answer]] = {}
        """By site and question, so that no site can answer for another."""

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        subscription = await self._backend.nats.subscribe(f"{_SUBJECTS}.>", cb=self._receive)
        try:
            yield
        finally:
            with suppress(*DISCONNECTED):
                await subscription.unsubscribe()

    async def ask(self, request: AskAgent) -> Answered:
        if (kind := QUESTIONS.get(request.name)) is None:
            raise Invalid(f"name: an agent answers only {', '.join(QUESTIONS)}")
        try:
            asked = kind.model_validate(request.request)
        except ValidationError as error:
            raise Invalid.from_validation(error) from None
        await self._prepare(request.site, asked)
        # Who asks is the vendor's own business.
        fields = asked.model_dump(mode="json", exclude_defaults=True, exclude={"id", "actor"})
        answer = await self._answer_to(
            request.site, Question(id=uuid4().hex, name=request.name, request=fields)
        )
        return _checked(request.site, answer, kind)

    async def pass_on(self, site: str, answer: Answer) -> None:
        await self._publish("answer", site, answer)

    async def _prepare(self, name: str, asked: Request[Any]) -> None:
        site = await self._backend.ask(GetSite(site=name))
        if site.state != "connected":
            raise Conflict(f"the site {name} is {site.state}: see `fleetline site show {name}`")
        if isinstance(asked, ReadPodLogs) and site.logs_forbidden:
            raise Conflict(f"the customer at the site {name} has forbidden its agent to send logs")
        if isinstance(asked, PreviewDeployment):
            draft = DraftChoice(sequence=asked.sequence, deployed=asked.deployed)
            await self._backend.ask(
                AllowDryRun(target=site_target(name), instance=asked.instance, draft=draft)
            )

    async def _answer_to(self, site: str, question: Question) -> Answer:
        answer = self._awaited[site, question.id] = asyncio.Future[Answer]()
        try:
            for _ in range(_TIMEOUT_SECONDS // _REPEAT_SECONDS):
                await self._publish("question", site, question)
                await asyncio.wait([answer], timeout=_REPEAT_SECONDS)
                if answer.done():
                    return answer.result()
        finally:
            del self._awaited[site, question.id]
        raise Unavailable(f"the agent of the site {site} gave no answer in {_TIMEOUT_SECONDS} s: try again")

    async def _publish(self, kind: str, site: str, body: Record) -> None:
        try:
            await self._backend.nats.publish(f"{_SUBJECTS}.{kind}.{site}", body.model_dump_json().encode())
        except nats.errors.Error as error:
            raise Unavailable(f"the {kind} could not be passed on: {error}") from None

    async def _receive(self, message: Msg) -> None:
        kind, site = message.subject.split(".")[2:]
        if kind == "question":
            self._polls.deliver(site, Question.model_validate_json(message.data))
            return
        answer = Answer.model_validate_json(message.data)
        if (awaited := self._awaited.get((site, answer.id))) and not awaited.done():
            awaited.set_result(answer)


def _checked(site: str, answer: Answer, kind: type[Request[Any]]) -> Answered:
    """An agent's words are marked as its own, and only the fields that the result has are passed on."""
    if error := answer.error:
        message = f"the agent of the site {site} says: {error.message[:MAX_REASON_LENGTH]}"
        raise Refusal.from_error(error.model_copy(update={"message": message, "details": []}))
    try:
        return Answered(result=kind.result_type().model_validate(answer.result).model_dump(mode="json"))
    except ValidationError:
        raise Internal(f"the agent of the site {site} gave an answer that cannot be read") from None
