"""A league's deadline with its extensions, and whether its standings are final. It works with no server running."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from arena.config.closes import moment_text, parse_moment
from arena.config.model import Config
from arena.errors import SettingError
from arena.league.entrants import enrol, has_begun, league_settings
from arena.league.errors import InvalidInput
from arena.league.saved_uploads import SavedUploads
from arena.league.upload import clean_name, fold_name
from arena.store.reader import open_results
from arena.store.submissions import Submissions
from arena.text import counted, did_you_mean, quoted

_EXTENSION = "extension "


def current_time() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Deadline:
    """When submissions close. An extension's holder is an entrant's `key` or, with no roster, a bot's name."""

    closes: datetime
    """For everyone, with any extension for all."""
    extensions: Mapping[str, datetime]
    """Each that is later than `closes`, by its holder."""

    def of(self, holder: str) -> datetime:
        return self.extensions.get(holder, self.closes)

    def has_passed(self, holder: str = "", at: datetime | None = None) -> bool:
        return (at or current_time()) > self.of(holder)

    @property
    def last(self) -> datetime:
        return max([self.closes, *self.extensions.values()])


def load_deadline(config: Config, settings: Mapping[str, str] | None = None) -> Deadline | None:
    """None if the file has no `closes`. `settings` are the league's, if they are at hand."""
    if config.closes is None:
        return None
    stored = league_settings(config) if settings is None else settings
    own = {key.removeprefix(_EXTENSION): parse_moment(stored[key]) for key in stored if key.startswith(_EXTENSION)}
    closes = max(config.closes, own.pop("", config.closes))
    return Deadline(closes, {holder: until for holder, until in own.items() if until > closes})


def find_holder(config: Config, who: str, warn: Callable[[str], None] = lambda _: None) -> tuple[str, str]:
    """The holder of an extension for `who`, and their name. With no roster, it may be that of a bot to come."""
    if config.roster:
        entrant = enrol(config).find(who)
        return entrant.key, entrant.name
    try:
        name = clean_name(who)
    except InvalidInput as refusal:
        raise SettingError(str(refusal)) from None
    bots = Submissions(config.output).summaries() if has_begun(config) else {}
    name = next((bot for bot in bots if fold_name(bot) == fold_name(name)), name)
    if name not in bots:
        warn(
            f"no bot is named {quoted(name)} yet{did_you_mean(name, bots)}. It must be submitted under that very name."
        )
    return name, name


def extend_deadline(config: Config, typed: str | None, holder: str = "") -> datetime:
    """Set the extension of one holder, or of all; None removes it. Return the deadline that they now have."""
    if config.closes is None:
        raise SettingError(f"{config.path.name} has no `closes`, so there is no deadline to extend")
    if not has_begun(config):
        raise SettingError(f"the league has not begun in {config.output}. Run `arena serve` once, or change `closes`")
    with Submissions(config.output).editing_settings() as settings:
        settings.pop(_EXTENSION + holder, None)
        without = load_deadline(config, settings)
        assert without
        if typed is None:
            return without.closes
        try:
            until = parse_moment(typed, config.closes.tzinfo)
        except ValueError as error:
            raise SettingError(f"the extension {error}") from None
        if until <= without.closes:
            raise SettingError(f"an extension must be later than the deadline, {moment_text(without.closes)}")
        if until <= current_time():
            raise SettingError(f"{moment_text(until)} has already passed")
        settings[_EXTENSION + holder] = moment_text(until)
    return until


def is_closed_by_organiser(config: Config) -> bool:
    return league_settings(config).get("submissions") == "closed"


def why_open(config: Config) -> str | None:
    """Why an entrant could still change the league's field. None once it is closed."""
    if is_closed_by_organiser(config):
        return None
    if (deadline := load_deadline(config)) is None:
        return "it has no `closes`, and its organiser has not closed submissions"
    if not deadline.has_passed():
        return f"it takes submissions until {moment_text(deadline.closes)}"
    return f"an extension runs until {moment_text(deadline.last)}" if current_time() <= deadline.last else None


def why_unfinished(config: Config) -> str | None:
    """Why the league's standings could still change. None once it is closed, checked and played to the end."""
    if not has_begun(config):
        return "it has not begun"
    if why := why_open(config):
        return why
    if waiting := SavedUploads(config.output).waiting():
        return f"`arena serve` has yet to check {counted(len(waiting), 'upload')} that arrived in time"
    with open_results(config.output) as results:
        return None if results.metadata.complete else "some of its games have not been played"
