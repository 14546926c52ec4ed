"""Which file system a folder is on, and whether SQLite's write-ahead log is safe there."""

from functools import cache
from pathlib import Path

# The log needs memory that is shared through a mapped file. WSL shows a Windows drive as 9p, drvfs or virtiofs.
_REMOTE = """
    nfs nfs4 cifs smb3 smbfs afpfs webdav afs ceph lustre gpfs beegfs
    9p drvfs virtiofs vboxsf prl_fs vmhgfs fuse macfuse osxfuse
"""


@cache
def file_system_of(folder: Path) -> str:
    """The type of the file system that `folder` is on, or would be made on. It is empty if that cannot be told."""
    import psutil

    try:
        types = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    except (OSError, psutil.Error):
        return ""
    real = folder.resolve()
    return next((types[path] for path in (real, *real.parents) if path in types), "")


def is_remote(file_system: str) -> bool:
    """Whether another machine, or the host of this virtual one, may be serving the files."""
    return file_system.partition(".")[0] in _REMOTE.split()


def cannot_lock(folder: Path, why: object) -> str:
    """The message for a folder in which files cannot be locked."""
    return (
        f"the file system of {folder} ({file_system_of(folder) or 'of unknown type'}) cannot lock or share files as "
        f"the results need ({why}). Choose a folder on a local disk with `output` or --output, and copy it afterwards."
    )
