"""`turnpost init`."""

import json
import os
import re
import sys
from pathlib import Path
from urllib.parse import quote

import click

from cli.config import FILE_NAME, Config, find_home
from cli.inputs import replacing
from cli.printing import say
from cli.serving.providers import OTHER, PROVIDERS, likely_provider
from cli.serving.sources import check_settings
from events.refusal import Refusal
from referee.seats import read_address

_LOGIN_WITHOUT_PASSWORD = re.compile(r"(\w+://[^:/]+)(@[^@]+)")

Settings = dict[str, str]


@click.command("init")
@click.option("--address", help="The inbox that players write to. Without this, init asks its questions.")
@click.option("--moderator", metavar="ADDRESS", help="Your own address, for alerts.")
@click.option("--provider", type=click.Choice(list(PROVIDERS), case_sensitive=False), help="Who keeps the inbox.")
@click.option("--imap-url", metavar="URL", help="imaps://user@host")
@click.option("--smtp-url", metavar="URL", help="smtps://user@host, or smtp://localhost")
@click.option("--listen-url", metavar="URL", help="lmtp://127.0.0.1:8024, if your mail server is to hand letters over.")
@click.option("--database-url", metavar="URL", help="postgresql://user:password@host/name, in place of SQLite.")
@click.option("--redis-url", metavar="URL", help="redis://host:6379/0, to share the work among workers.")
@click.option("--oauth-token-url", metavar="URL", help="To log in to IMAP with OAuth 2 in place of a password.")
@click.option("--oauth-client-id", metavar="ID")
@click.option("--force", is_flag=True, help="Replace the file that is there.")
def init_command(provider: str | None, force: bool, **options: str | None) -> None:
    """Write turnpost.toml in the home folder, for your eyes only.

    A password that a mail URL lacks is asked for, or read from standard input, so that it stays out of your shell's
    history.
    """
    path = find_home() / FILE_NAME
    if path.exists() and not force:
        raise Refusal(f"{path} is there already. Edit it, or replace it with `turnpost init --force`.")
    settings = {key: value.strip() for key, value in options.items() if value and value.strip()}
    interview = "address" not in settings
    settings["address"] = read_address(settings.get("address") or _ask("The inbox that players will write to"))
    if interview and "moderator" not in settings:
        settings["moderator"] = _ask("Your own address, for alerts", default="")
    if interview and not (provider or settings.keys() & {"imap_url", "smtp_url", "listen_url"}):
        choices = click.Choice(list(PROVIDERS), case_sensitive=False)
        provider = click.prompt("Who keeps that inbox", likely_provider(settings["address"]), type=choices)
    if provider:
        _add_servers(settings, provider, interview)
    _add_secrets(settings, provider or OTHER)
    settings = {key: value for key, value in sorted(settings.items()) if value}
    if not all(value.isprintable() for value in settings.values()):
        raise Refusal("A setting holds a character that cannot be typed. Nothing was written.")
    check_settings(Config(path.parent, **settings))
    _write(path, settings)
    say(f"Wrote {path}. Test it with `turnpost doctor`, then run `turnpost serve`.")
    for name in (f"TURNPOST_{key.upper()}" for key in settings):
        if name in os.environ:
            say(f"{name} is set in this shell, and outranks the file.")


def _add_servers(settings: Settings, provider: str, interview: bool) -> None:
    known, address = PROVIDERS[provider], settings["address"]
    names = {"user": quote(address, safe=""), "domain": address.partition("@")[2]}
    if known.token_url:
        settings.setdefault("oauth_token_url", known.token_url.format(**names))
    for key, title, pattern in (("imap_url", "IMAP", known.imap_url), ("smtp_url", "SMTP", known.smtp_url)):
        url = pattern.format(**names)
        if interview and provider == OTHER and key not in settings:
            login, _, host = url.rpartition("@")
            url = _ask(f"Its {title} server, as a host or a URL", host)
            url = url if "://" in url else _url_for(url, login)
        settings.setdefault(key, url)


def _url_for(host: str, login: str) -> str:
    """On these ports, TLS begins only after STARTTLS."""
    return f"{login.replace('s://', '://') if host.endswith((':25', ':143', ':587')) else login}@{host}"


def _add_secrets(settings: Settings, provider: str) -> None:
    oauth = "oauth_token_url" in settings
    if oauth:
        settings["oauth_client_id"] = settings.get("oauth_client_id") or _ask("The OAuth client's id")
        settings["oauth_client_secret"] = _ask_secret("Its secret, if it has one", needed=False)
        settings["oauth_refresh_token"] = _ask_secret("The refresh token")
    password = ""
    for key in ("smtp_url",) if oauth else ("imap_url", "smtp_url"):
        if lacking := _LOGIN_WITHOUT_PASSWORD.fullmatch(settings.get(key, "")):
            password = password or _ask_secret(f"The {'SMTP' if oauth else 'inbox’s'} {PROVIDERS[provider].password}")
            if provider == "gmail":
                password = password.replace(" ", "")  # Google shows it in groups of four.
            settings[key] = f"{lacking[1]}:{quote(password, safe='')}{lacking[2]}"


def _ask(question: str, default: str | None = None) -> str:
    return str(click.prompt(question, default, show_default=bool(default))).strip()


def _ask_secret(question: str, needed: bool = True) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(question, None if needed else "", hide_input=True, show_default=False))
    secret = sys.stdin.readline().rstrip("\r\n")
    if needed and not secret:
        raise Refusal(f"{question} is needed. Give it on standard input, or run `turnpost init` in a terminal.")
    return secret


def _write(path: Path, settings: Settings) -> None:
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items())
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(b"# Turnpost's settings. A TURNPOST_ variable of the same name outranks its line here.\n")
        file.write("".join(lines).encode())
