"""Ruby projects that use Bundler."""

import os
from pathlib import PurePosixPath

from arena.entries.project import Project
from arena.entries.recipes import Recipe


class RubyRecipe(Recipe):
    def prepare(self, project: Project, main: PurePosixPath) -> None:
        """Let Bundler use the gems that are installed here. It must rewrite its lock file, which is read-only."""
        if gemfile := project.nearest("Gemfile", main):
            lock = project.root / gemfile.with_name("Gemfile.lock")
            if not lock.is_dir():
                lock.unlink(missing_ok=True)
                lock.symlink_to(os.devnull)
