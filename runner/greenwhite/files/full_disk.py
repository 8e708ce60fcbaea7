"""Recognises a full disk, which each library reports in an error of its own."""

import errno
import os

# They all quote the system's own words.
_WORDINGS = {os.strerror(code): code for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)}
# DuckDB stops spilling just before the disk is full.
_WORDINGS["max_temp_directory_size"] = errno.ENOSPC


def reported_in(text: str) -> OSError | None:
    codes = (code for words, code in _WORDINGS.items() if words in text)
    return next((OSError(code, os.strerror(code)) for code in codes), None)


def behind(error: BaseException | None) -> OSError | None:
    """The full disk that caused `error`, directly or not."""
    while error:
        if isinstance(error, OSError) and error.errno in _WORDINGS.values():
            return OSError(error.errno, os.strerror(error.errno or 0), error.filename)
        # These can quote a model's server, whose disk is not the user's.
        quotes = type(error).__module__.partition(".")[0] in ("greenwhite", "openai")
        if not quotes and (full := reported_in(str(error))):
            return full
        if isinstance(error, BaseExceptionGroup):
            return next(filter(None, map(behind, error.exceptions)), None)
        error = error.__cause__ or error.__context__
    return None
