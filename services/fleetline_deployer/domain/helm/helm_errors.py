"""Which of helm's errors are worth another try. A chart's own words never decide that."""

import re

_QUOTED = re.compile(
    r"(?s:(execution error (at|in) \(|denied (the )?request).*)"
    r"|not ready\. status: \w+, message: .*"
)
"""Where helm passes on what a template, an admission webhook or policy, or an object's status says."""
_OUTAGE = re.compile(
    # How Go's HTTP client begins an error of the transport, for one of the API server's paths.
    r'\b(Get|Post|Put|Patch|Delete) \\?"https?://[^"\s]+/(apis?|openapi|version)[/?\\"]'
    r"|unexpected error when reading response body|http2: client connection lost"
    r"|the server is currently unable to handle the request|the server has received too many requests"
    r"|apiserver is shutting down|etcdserver: (request timed out|leader changed|no leader)"
    # The answer to a request that had to be sent again, or of a server that has yet to read its own roles.
    r'| - error from a previous attempt: |"system:discovery" not found'
)
_FORBIDDEN = re.compile(r'is forbidden: User "')
_NOT_STARTED = re.compile(r"(?i)kubernetes cluster unreachable|another operation .* is in progress")


def is_transient(log: str) -> bool:
    """Whether helm ended because it could not reach the cluster, or found another helm at work."""
    error = _final_error(log)
    return tells_of_outage(error) or _NOT_STARTED.search(_QUOTED.sub("", error)) is not None


def tells_of_outage(error: str) -> bool:
    """Whether helm's error is that the API server did not serve it. A webhook's outage may be the chart's."""
    return _OUTAGE.search(_QUOTED.sub("", error)) is not None and "failed calling webhook" not in error


def may_tell_of_outage(error: str) -> bool:
    """An API server that is starting forbids everything, in the same words as when a right is lacking."""
    return tells_of_outage(error) or _FORBIDDEN.search(_QUOTED.sub("", error)) is not None


def _final_error(log: str) -> str:
    """What comes before it may be a hook's log, or tell of an outage that helm rode out."""
    for beginning in ("uninstall: Failed to delete release", "\nError: "):
        if beginning in log:
            return log[log.rindex(beginning) :]
    return log.partition("Error: ")[2]
