import json
from typing import get_args

import pytest
from pydantic import ValidationError

from fleetline.contracts import replies
from fleetline.contracts.config import SaveConfig
from fleetline.contracts.errors import Code, Invalid, Refusal
from fleetline.contracts.messages import Done


@pytest.mark.parametrize("code", get_args(Code))
def test_each_code_is_raised_as_a_refusal_that_is_sent_as_it_came(code):
    reply = {
        "ok": False,
        "error": {"code": code, "message": "no", "details": [{"rule": "r", "message": "m"}]},
    }

    with pytest.raises(Refusal) as refusal:
        replies.read(json.dumps(reply).encode(), Done)
    assert json.loads(replies.failure(refusal.value)) == reply


def test_a_wrong_field_is_named_and_its_value_is_not():
    with pytest.raises(ValidationError) as error:
        SaveConfig.model_validate({"instance": "acme", "values": {"password": ["hunter2"]}, "pw": "hunter2"})
    refusal = Invalid.from_validation(error.value)

    assert {detail.field for detail in refusal.details} == {"values.password", "pw"}
    assert b"hunter2" not in replies.failure(refusal)
