"""The ways a request can fail, by what the run should do next."""

from greenwhite.errors import GreenwhiteError


class ModelFailure(GreenwhiteError):
    """This episode's own failure, a miss: content_filtered, context_exceeded or refusal."""

    def __init__(self, message: str, status: str = "refusal") -> None:
        super().__init__(message)
        self.status = status


class ProviderUnavailable(GreenwhiteError):
    """No answer, and not through the model's fault. The run goes on but is incomplete."""

    status = "provider_error"


class RequestRejected(ProviderUnavailable):
    """The server is up, and would fail this very request again. Other requests may succeed."""

    status = "request_rejected"


class ProviderRefused(GreenwhiteError):
    """Every request would fail alike. The run stops, to be resumed once the cause is gone."""

    status = "provider_refused"
