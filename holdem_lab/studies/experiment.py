"""`run_experiment`: does what one TOML file describes."""

from typing import Any

from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.studies.experiment_files import ExperimentFiles
from holdem_lab.studies.experiment_format import Experiment
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, read_toml
from holdem_lab.support.parallel.workers import checked_jobs


def run_experiment(
    path: PathLike,
    *,
    tournaments: int | None = None,
    jobs: int | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> Any:
    """Runs an experiment file, and returns what the function behind it does: `simulate`, `compare`, `sweep` and so on.

    `tournaments` and `out` replace the file's own. A file that names a Python bot runs that bot's code.
    """
    path = as_path("path", path)
    if not (values := read_toml(path)):
        raise InputError(f"{path}: is empty; give at least one key, such as tournaments = 1000")
    experiment = Experiment.from_mapping(values, path)
    study, files = experiment.study(), ExperimentFiles(path.parent)
    overrides: dict[str, Any] = {}
    if tournaments is not None:
        overrides["tournaments"] = checked_tournaments(tournaments)
    if out is not None:
        overrides["out"] = as_path("out", out)
    jobs = checked_jobs(jobs)
    try:
        shared = experiment.shared(files) | overrides
        for key in shared:
            if key not in study.shared_keys:
                raise InputError(f"{key}: this kind of experiment has no use for it; leave it out")
        return study.run(files, jobs=jobs, progress=progress, **shared)
    except InputError as error:
        error.args = (f"{path}: {error}",)  # the same error, so that a bot's traceback stays with it
        raise
