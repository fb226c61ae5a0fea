"""Sentences for what publishing, seeding, fetching and installing refuse or tell."""

from pear_uno.errors import Reason
from pear_uno.release import reasons
from pear_uno.ui.words.language import _


def explain_publishing(reason: Reason) -> str | None:
    match reason:
        case reasons.PearRuntimeLink(scheme):
            return _(
                "A pear:// link belongs to the Pear runtime, which is another system; this "
                "program's links start with {scheme}"
            ).format(scheme=scheme)
        case reasons.NotAReleaseLink(scheme):
            return _("That is not a release link: it should start with {scheme}").format(
                scheme=scheme
            )
        case reasons.LinkMistyped():
            return _("That link is cut short or mistyped: copy the whole of it again")
        case reasons.NotAVersion(typed):
            return _("A version looks like 1.2, 1.10.3 or 2.0-rc1, not {typed!r}").format(
                typed=typed
            )
        case reasons.NotAPlatform(typed):
            return _(
                "A platform looks like linux-x86_64, macos-arm64 or windows-x86_64, not {typed!r}"
            ).format(typed=typed)
        case reasons.BadReleaseSize(mebibytes, size):
            return _("A release holds from 1 byte to {mebibytes} MiB, not {size:,} bytes").format(
                mebibytes=mebibytes, size=size
            )
        case reasons.ChangedWhileStaged(path):
            return _("{path} changed while it was being staged").format(path=path)
        case reasons.TooManyPlatforms(most):
            return _("A link carries at most {most} platforms").format(most=most)
        case reasons.AlreadyStaged(version, platform):
            return _(
                "{version} for {platform} is already staged, and copies only move to a higher "
                "version"
            ).format(version=version, platform=platform)
        case reasons.PublisherKeyDamaged(path):
            return _(
                "The publisher's key in {path} is damaged: restore it, or delete it to publish "
                "under a new link"
            ).format(path=path)
    return None


def explain_seeding(reason: Reason) -> str | None:
    match reason:
        case reasons.BadListenAddress(typed):
            return _("--listen takes HOST:PORT, such as 0.0.0.0:7777, not {typed!r}").format(
                typed=typed
            )
        case reasons.NothingToSeed():
            return _("Nothing to seed: give a LINK, stage a release first, or use --listen")
        case reasons.Listening(url):
            return _("Listening. Others give --peer {url}").format(url=url)
        case reasons.ListeningEverywhere(url, port):
            return _(
                "Listening on {url} (every address of this machine): others give --peer "
                "ws://ADDRESS:{port}, with the one that they can reach"
            ).format(url=url, port=port)
        case reasons.FollowingLink(link):
            return _("Following {link}").format(link=link)
        case reasons.Seeding(version, platform):
            return _("Seeding {version} for {platform}").format(version=version, platform=platform)
        case reasons.CannotStoreRelease(cause):
            return _("Could not store a release: {cause}").format(cause=cause)
        case reasons.NoLongerOffered(version, platform):
            return _(
                "The copy of {version} for {platform} here is damaged, and is no longer offered"
            ).format(version=version, platform=platform)
    return None


def explain_search(reason: Reason) -> str | None:
    match reason:
        case reasons.SeederLied("unsigned_release"):
            return _(
                "Refused a seeder that sent a release that the link's key did not sign, and no "
                "other one has the release"
            )
        case reasons.SeederLied("unsigned_data"):
            return _(
                "Refused a seeder that sent data that the link's key did not sign, and no other "
                "one has the release"
            )
        case reasons.SeederLied("bad_name_or_size"):
            return _(
                "Refused a seeder that sent a release with a bad name or size, and no other one "
                "has the release"
            )
        case reasons.SeederLied("malformed"):
            return _(
                "Refused a seeder that sent something that is no release, and no other one has "
                "the release"
            )
        case reasons.SeederLied("unasked"):
            return _(
                "Refused a seeder that sent more than was asked for, and no other one has the "
                "release"
            )
        case reasons.DownloadUnfinished(version, platform):
            return _(
                "No seeder finished sending {version} for {platform}; run this again to resume"
            ).format(version=version, platform=platform)
        case reasons.OnlyOlderOffered(version, platform, floor):
            return _(
                "The seeders have only {version} for {platform}, which is older than {floor}"
            ).format(version=version, platform=platform, floor=floor)
        case reasons.SeederOfOtherVersion():
            return _("Found a seeder, but its pear-uno and this one are too different in version")
        case reasons.SeederOutOfReach():
            return _(
                "Found a seeder, but cannot reach it directly, and releases never go through "
                "relays: run `pear-uno seed LINK --listen HOST:PORT` on a machine that both of "
                "you reach, and name it with --peer ws://HOST:PORT"
            )
        case reasons.OnlyOtherPlatforms(platform, others):
            return _("The seeders have no release for {platform}, only for {others}").format(
                platform=platform, others=others
            )
        case reasons.SeederSilent():
            return _(
                "Found a seeder, but it did not answer: try again, or name a bootstrap peer that "
                "both of you reach with --peer ws://HOST:PORT"
            )
        case reasons.NoSeeder():
            return _(
                "No seeder found for this link: ask someone to run `pear-uno seed LINK`, or name "
                "a bootstrap peer that both of you reach with --peer ws://HOST:PORT"
            )
    return None


def explain_installing(reason: Reason) -> str | None:
    match reason:
        case reasons.AnotherIsInstalling():
            return _("Another pear-uno is installing: try again when it has finished")
        case reasons.TargetIsFolder(path):
            return _("{path} is a folder: choose another place with --bin").format(path=path)
        case reasons.NotInstalledByUs(path):
            return _("{path} is already there, and `pear-uno install` did not put it there").format(
                path=path
            )
        case reasons.FromOtherPublisher(path):
            return _("{path} came from another publisher's link").format(path=path)
        case reasons.NoInstalledBinary():
            return _(
                "No installed binary to update: install one from a link with `pear-uno install "
                "LINK`"
            )
        case reasons.InstalledByPip():
            return _(
                "This copy was installed by pip: upgrade it with `pip install --upgrade` from "
                "where you got it, or install a binary that updates itself from a link with "
                "`pear-uno install LINK`"
            )
        case reasons.BinaryChanged(path, link):
            return _(
                "{path} is gone or no longer the file that was installed: run `pear-uno install "
                "{link}`"
            ).format(path=path, link=link)
        case reasons.NoUpdateHere(current):
            return _("No good copy of a version after {current} is here").format(current=current)
        case reasons.NoPreviousVersion():
            return _("There is no previous version to go back to")
        case reasons.OlderThanInstalled(version, platform, current):
            return _("{version} for {platform} is older than the installed {current}").format(
                version=version, platform=platform, current=current
            )
        case reasons.WrongPlatform(version, platform, ours):
            return _("{version} for {platform} does not run on {ours}").format(
                version=version, platform=platform, ours=ours
            )
        case reasons.CopyDamaged(version, platform):
            return _(
                "Nothing was changed: this home's copy of {version} for {platform} is damaged"
            ).format(version=version, platform=platform)
        case reasons.CannotUpdate(cause):
            return _("Could not update: {cause}").format(cause=cause)
        case reasons.Updated(version):
            return _("Updated to {version}. Start pear-uno again to use it.").format(
                version=version
            )
    return None
