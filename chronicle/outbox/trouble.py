"""Why something did not leave, in our own words. A server's may quote an address or a link."""

import re
import smtplib
import socket
import ssl
from typing import NamedTuple


class Trouble(NamedTuple):
    why: str
    # Whether trying the same letter again is of no use.
    final: bool = False
    # Whether every other letter would meet it too.
    general: bool = False


def unreachable(server: str, error: BaseException) -> str:
    # smtplib reports a timeout as a disconnection.
    causes = (error, error.__context__)
    if any(isinstance(each, TimeoutError) for each in causes):
        return f"{server} did not answer in time."
    if isinstance(error, socket.gaierror):
        return f"{server} could not be found. Is this machine online?"
    if isinstance(error, ssl.SSLError):
        return f"{server} could not be reached securely."
    if isinstance(error, ConnectionRefusedError):
        return f"{server} refused the connection."
    return f"{server} could not be reached, or hung up."


def on_connecting(error: OSError) -> Trouble:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        why = "The mail server did not accept the user name and password in EMAIL_URL."
    elif isinstance(error, smtplib.SMTPNotSupportedError):
        why = "The mail server does not offer the TLS or the sign-in that EMAIL_URL asks for."
    elif isinstance(error, smtplib.SMTPResponseException):
        why = f"The mail server turned us away ({_codes(error.smtp_code, error.smtp_error)})."
    else:
        why = unreachable("The mail server", error)
    return Trouble(why, general=True)


def on_sending(error: OSError) -> Trouble:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        what, (code, said) = "the address", next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        what, code = "the message", error.smtp_code
        said = error.smtp_error if isinstance(error.smtp_error, bytes) else b""
    else:
        return Trouble(unreachable("The mail server", error))
    codes = _codes(code, said)
    # These are the host's to mend, and say nothing about the letter.
    if isinstance(error, smtplib.SMTPSenderRefused) or code in (421, 530):
        return Trouble(
            f"The mail server is not taking mail from this site ({codes}).", general=True
        )
    if code >= 500:
        return Trouble(f"The mail server refused {what} ({codes}).", final=True)
    return Trouble(f"The mail server put off {what} for now ({codes}).")


def _codes(code: int, said: bytes | str) -> str:
    finer = re.match(rb"[245]\.\d{1,3}\.\d{1,3}\b", said) if isinstance(said, bytes) else None
    return f"{code} {finer[0].decode()}" if finer else str(code)
