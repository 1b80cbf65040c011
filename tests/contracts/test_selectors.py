import pytest
from pydantic import ValidationError

from fleetline.contracts.policy import ListInstances
from fleetline.contracts.selectors import selects

LABELS = {"tier": "production", "region": "eu", "owner": "Acme Ltd", "note": ""}


@pytest.mark.parametrize(
    ("selector", "selected"),
    [
        (None, True),
        ("tier=production", True),
        (" tier == production , region=eu ", True),
        ("tier=production,region=us", False),
        ("tier=Production", False),
        ("tier!=production", False),
        ("plan!=free", True),
        ("region in (us, eu),tier", True),
        ("region notin (us,eu)", False),
        ("plan NOTIN(free)", True),
        ("!plan", True),
        ("!tier", False),
        ("owner=Acme Ltd", True),
        ("note=", True),
        ("plan=", False),
    ],
)
def test_a_selector_holds_if_all_its_terms_do(selector, selected):
    assert selects(selector, LABELS) is selected


@pytest.mark.parametrize(
    "selector",
    ["", " ", "a=b,", "=b", "a=b c=d", "a in ()", "a in (b", "tier production", "!a=b", "a," * 16 + "a"],
)
def test_what_is_no_selector_is_refused_and_never_selects_everything(selector):
    with pytest.raises(ValidationError, match="selector"):
        ListInstances(selector=selector)
