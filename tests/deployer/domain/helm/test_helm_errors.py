import pytest

from fleetline_deployer.domain.helm.helm_errors import is_transient, may_tell_of_outage, tells_of_outage

LOST = 'Get "https://eu:6443/apis/batch/v1/jobs/hook": dial tcp: connect: connection refused'
FORBIDDEN = 'pre-upgrade hooks failed: jobs.batch is forbidden: User "deployer" cannot watch resource "jobs"'
JOB_FAILED = "Error: UPGRADE FAILED: pre-upgrade hooks failed: job migrate failed: BackoffLimitExceeded"


@pytest.mark.parametrize(
    ("error", "is_outage"),
    [
        (LOST, True),
        ('create: failed to create: Post "https://eu:6443/api/v1/namespaces/a/secrets": EOF', True),
        ('failed to download openapi: Get "https://eu/k8s/clusters/c-1/openapi/v2?timeout=32s": EOF', True),
        ('could not get the server version: Get "https://eu:6443/version": EOF', True),
        (f'executing "db.yaml" at <lookup "batch/v1" "Job" "" "hook">: error calling lookup: {LOST}', True),
        (f"resource Job/a/hook not ready. status: InProgress, message: Job in progress\n{LOST}", True),
        ("the server is currently unable to handle the request (get configmaps settings)", True),
        ("update: failed to update: etcdserver: leader changed", True),
        ('failed calling webhook "own.example.com": Post "https://own.acme.svc:443/api/v1": EOF', False),
        ('conversion webhook for a.io/v1, Kind=Db failed: Post "https://db.acme.svc/convert": EOF', False),
        ('admission webhook "images.example.com" denied the request: Get "https://hub/api/v2": EOF', False),
        (f"ValidatingAdmissionPolicy 'a' with binding 'a' denied request: {LOST}", False),
        ("resource Db/a/db not ready. status: Failed, message: etcdserver: no leader", False),
        ('execution error at (store/templates/db.yaml:3:4): no licence:\nGet "https://a/api/v1": EOF', False),
        (JOB_FAILED, False),
        (f"{FORBIDDEN} - error from a previous attempt: net/http: TLS handshake timeout", True),
        (f'{FORBIDDEN}: RBAC: [clusterrole.rbac.authorization.k8s.io "system:discovery" not found]', True),
    ],
)
def test_an_outage_of_the_api_server_is_told_from_a_fault_of_the_chart(error, is_outage):
    assert tells_of_outage(error) == may_tell_of_outage(error) == is_outage


def test_a_bare_refusal_may_be_either():
    assert (tells_of_outage(FORBIDDEN), may_tell_of_outage(FORBIDDEN)) == (False, True)


@pytest.mark.parametrize(
    ("log", "is_tried_again"),
    [
        ("Error: INSTALLATION FAILED: Kubernetes cluster unreachable: no such host", True),
        ("Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress", True),
        (f"a hook's log\nError: UPGRADE FAILED: {LOST}", True),
        (f"a hook's unfinished lineError: UPGRADE FAILED: {LOST}", True),
        (f"[debug] uninstall: Failed to delete release: [{LOST}]\nError: failed to delete release: a", True),
        (f"warning: {LOST}\n{JOB_FAILED}", False),
        (f"Error: {LOST}\n{JOB_FAILED}", False),  # A hook's log, by `helm.sh/hook-output-log-policy`.
        (f"Error: Kubernetes cluster unreachable\n{JOB_FAILED}", False),
        (
            "Error: execution error at (a/templates/a.yaml:1:2): another operation of ours is in progress",
            False,
        ),
        (f"Error: execution error at (a/templates/a.yaml:1:2): Error: {LOST}", False),
    ],
)
def test_only_helms_own_last_error_decides_whether_it_is_tried_again(log, is_tried_again):
    assert is_transient(log) == is_tried_again
