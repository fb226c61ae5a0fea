"""Sentences for what publishing, seeding, fetching and installing refuse or tell."""

from pear_uno.release import reasons
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences


def _seeder_lied(reason: reasons.SeederLied) -> str:
    match reason.flaw:
        case "unsigned_release":
            return _(
                "Refused a seeder that sent a release that the link's key did not sign, and no "
                "other one has the release"
            )
        case "unsigned_data":
            return _(
                "Refused a seeder that sent data that the link's key did not sign, and no other "
                "one has the release"
            )
        case "bad_name_or_size":
            return _(
                "Refused a seeder that sent a release with a bad name or size, and no other one "
                "has the release"
            )
        case "malformed":
            return _(
                "Refused a seeder that sent something that is no release, and no other one has "
                "the release"
            )
        case "unasked":
            return _(
                "Refused a seeder that sent more than was asked for, and no other one has the "
                "release"
            )


SENTENCES: Sentences = {
    reasons.PearRuntimeLink: N_(
        "A pear:// link belongs to the Pear runtime, which is another system; this "
        "program's links start with {scheme}"
    ),
    reasons.NotAReleaseLink: N_("That is not a release link: it should start with {scheme}"),
    reasons.LinkMistyped: N_("That link is cut short or mistyped: copy the whole of it again"),
    reasons.NotAVersion: N_("A version looks like 1.2, 1.10.3 or 2.0-rc1, not {typed!r}"),
    reasons.NotAPlatform: N_(
        "A platform looks like linux-x86_64, macos-arm64 or windows-x86_64, not {typed!r}"
    ),
    reasons.BadReleaseSize: N_(
        "A release holds from 1 byte to {mebibytes} MiB, not {size:,} bytes"
    ),
    reasons.ChangedWhileStaged: N_("{path} changed while it was being staged"),
    reasons.TooManyPlatforms: N_("A link carries at most {most} platforms"),
    reasons.AlreadyStaged: N_(
        "{version} for {platform} is already staged, and copies only move to a higher version"
    ),
    reasons.PublisherKeyDamaged: N_(
        "The publisher's key in {path} is damaged: restore it, or delete it to publish "
        "under a new link"
    ),
    reasons.BadListenAddress: N_("--listen takes HOST:PORT, such as 0.0.0.0:7777, not {typed!r}"),
    reasons.NothingToSeed: N_(
        "Nothing to seed: give a LINK, stage a release first, or use --listen"
    ),
    reasons.Listening: N_("Listening. Others give --peer {url}"),
    reasons.ListeningEverywhere: N_(
        "Listening on {url} (every address of this machine): others give --peer "
        "ws://ADDRESS:{port}, with the one that they can reach"
    ),
    reasons.FollowingLink: N_("Following {link}"),
    reasons.Seeding: N_("Seeding {version} for {platform}"),
    reasons.CannotStoreRelease: N_("Could not store a release: {cause}"),
    reasons.NoLongerOffered: N_(
        "The copy of {version} for {platform} here is damaged, and is no longer offered"
    ),
    reasons.SeederLied: _seeder_lied,
    reasons.DownloadUnfinished: N_(
        "No seeder finished sending {version} for {platform}; run this again to resume"
    ),
    reasons.OnlyOlderOffered: N_(
        "The seeders have only {version} for {platform}, which is older than {floor}"
    ),
    reasons.SeederOfOtherVersion: N_(
        "Found a seeder, but its pear-uno and this one are too different in version"
    ),
    reasons.SeederOutOfReach: N_(
        "Found a seeder, but cannot reach it directly, and releases never go through "
        "relays: run `pear-uno seed LINK --listen HOST:PORT` on a machine that both of "
        "you reach, and name it with --peer ws://HOST:PORT"
    ),
    reasons.OnlyOtherPlatforms: N_("The seeders have no release for {platform}, only for {others}"),
    reasons.SeederSilent: N_(
        "Found a seeder, but it did not answer: try again, or name a bootstrap peer that "
        "both of you reach with --peer ws://HOST:PORT"
    ),
    reasons.NoSeeder: N_(
        "No seeder found for this link: ask someone to run `pear-uno seed LINK`, or name "
        "a bootstrap peer that both of you reach with --peer ws://HOST:PORT"
    ),
    reasons.AnotherIsInstalling: N_(
        "Another pear-uno is installing: try again when it has finished"
    ),
    reasons.TargetIsFolder: N_("{path} is a folder: choose another place with --bin"),
    reasons.NotInstalledByUs: N_(
        "{path} is already there, and `pear-uno install` did not put it there"
    ),
    reasons.FromOtherPublisher: N_("{path} came from another publisher's link"),
    reasons.NoInstalledBinary: N_(
        "No installed binary to update: install one from a link with `pear-uno install LINK`"
    ),
    reasons.InstalledByPip: N_(
        "This copy was installed by pip: upgrade it with `pip install --upgrade` from "
        "where you got it, or install a binary that updates itself from a link with "
        "`pear-uno install LINK`"
    ),
    reasons.BinaryChanged: N_(
        "{path} is gone or no longer the file that was installed: run `pear-uno install {link}`"
    ),
    reasons.NoUpdateHere: N_("No good copy of a version after {current} is here"),
    reasons.NoPreviousVersion: N_("There is no previous version to go back to"),
    reasons.OlderThanInstalled: N_(
        "{version} for {platform} is older than the installed {current}"
    ),
    reasons.WrongPlatform: N_("{version} for {platform} does not run on {ours}"),
    reasons.CopyDamaged: N_(
        "Nothing was changed: this home's copy of {version} for {platform} is damaged"
    ),
    reasons.CannotUpdate: N_("Could not update: {cause}"),
    reasons.Updated: N_("Updated to {version}. Start pear-uno again to use it."),
}
