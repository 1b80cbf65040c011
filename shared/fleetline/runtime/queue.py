"""Carries out the commands that were left in JetStream, one at a time and in order."""

import json
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import nats.errors
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig
from nats.js.errors import NotFoundError

from fleetline.contracts.common import QUEUE_STREAM, CommandSucceeded
from fleetline.contracts.errors import Conflict, Refusal, Unavailable
from fleetline.contracts.messages import Command, Request
from fleetline.runtime.bus import Bus
from fleetline.runtime.dispatch import (
    Dispatcher,
    announce_rejection,
    cause_of,
    is_remembered,
    outcome_of,
    remember,
)
from fleetline.runtime.faults import as_refusal
from fleetline.runtime.metrics import measure
from fleetline.runtime.store import Store
from fleetline.runtime.streams import ensure_queue_stream, queue_subjects
from fleetline.runtime.transaction import Transaction

_ACK_WAIT = 5


class Queue:
    def __init__(self, bus: Bus, store: Store, dispatcher: Dispatcher) -> None:
        self._js = bus.js
        self._store = store
        self._dispatcher = dispatcher
        self._name = store.service.name
        self._subjects = f"fleetline.queue.{self._name}.*"
        self._consumer: JetStreamContext.PullSubscription | None = None

    async def declare(self) -> None:
        """Make the stream and the consumer, or make them again: nothing else notices that they are gone."""
        own = queue_subjects(self._name, self._dispatcher.contracts.values())
        await ensure_queue_stream(self._js, self._store.settings, own)
        config = ConsumerConfig(
            durable_name=self._name,
            filter_subject=self._subjects,
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=_ACK_WAIT,
            max_ack_pending=1,  # Keeps the order, among replicas too.
        )
        await self._js.add_consumer(QUEUE_STREAM, config)

    async def step(self) -> None:
        if not self._consumer:
            self._consumer = await self._js.pull_subscribe_bind(self._name, QUEUE_STREAM)
        try:
            (message,) = await self._consumer.fetch(1, timeout=self._store.settings.poll_interval)
        except (nats.errors.Error, TimeoutError):
            await self._mend()
            return
        try:
            await self._carry_out(message)
        except Unavailable:
            await message.nak()
            raise
        await message.ack()

    async def _mend(self) -> None:
        try:
            info = await self._js.consumer_info(QUEUE_STREAM, self._name)
        except NotFoundError:
            await self.declare()
            return
        # After the stream has lost its tail, a consumer can stand beyond commands that it never delivered.
        with suppress(NotFoundError):
            waiting = await self._js.get_last_msg(QUEUE_STREAM, self._subjects)
            passed = info.delivered.stream_seq if info.delivered else 0
            if not info.num_ack_pending and (waiting.seq or 0) <= passed:
                await self._js.delete_consumer(QUEUE_STREAM, self._name)
                await self.declare()

    async def _carry_out(self, message: Msg) -> None:
        """Record one outcome for the message, however often JetStream delivers it."""
        name, request = message.subject.rpartition(".")[2], None
        delivery = f"queued-{message.metadata.timestamp:%Y%m%dT%H%M%S.%f}-{message.metadata.sequence.stream}"
        cause = cause_of(message.data, fallback_id=delivery)
        finished = measure(self._name, self._dispatcher.contracts.get(name))

        def succeed(command: Request[Any], tx: Transaction) -> None:
            if _is_first(tx, delivery):
                _check_era(tx, message.metadata.timestamp)
                result = json.loads(self._dispatcher.carry_out(command, tx))
                tx.emit(CommandSucceeded(**dict(outcome_of(name, command, cause)), result=result))

        def reject(refusal: Refusal, tx: Transaction) -> None:
            if _is_first(tx, delivery):
                announce_rejection(outcome_of(name, request, cause), refusal, tx)

        try:
            request = self._dispatcher.parse(Command.kind_token, name, message.data)
            await self._store.write(partial(succeed, request), cause, self._dispatcher.catch_up)
        except Unavailable:
            raise
        except Exception as error:
            refusal = as_refusal(self._store.service, name, error, cause.correlation_id)
            await self._store.write(partial(reject, refusal), cause)
            finished(refusal.code, cause)
        else:
            finished("ok", cause)


def _check_era(tx: Transaction, queued_at: datetime) -> None:
    if tx.group.era and queued_at < datetime.fromisoformat(tx.group.era):
        raise Conflict("it was queued before the store was restored: send it again if it is still wanted")


def _is_first(tx: Transaction, delivery: str) -> bool:
    if is_remembered(tx, delivery):
        return False
    remember(tx, delivery)
    return True
