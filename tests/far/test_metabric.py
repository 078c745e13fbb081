import hashlib
import io
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from precompute.far import metabric
from precompute.far.stage import stale_work
from precompute.formats.course import load_course
from precompute.formats.far_settings import CHEN, Metabric
from precompute.formats.study_files import read_metabric

SITE = Path(__file__).parents[2] / "site"


@pytest.fixture
def public_table(table):
    """A small table laid out as the public one is."""
    genes = table.filter(like="G").rename(columns=str.lower).rename(columns={"g3": "erbb2"})
    clinical = {
        "patient_id": range(60),
        "pam50_+_claudin-low_subtype": ["NC", *table["subtype"][1:]],
        "er_status_measured_by_ihc": np.where(genes["g1"] > 0, "Positve", "Negative"),
        "death_from_cancer": "Living",
    }
    return pd.DataFrame(clinical).join(genes).assign(tp53_mut=0).to_csv(index=False).encode()


def zipped(content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(metabric.TABLE, content)
    return buffer.getvalue()


@pytest.fixture(autouse=True)
def download(serve, public_table, tmp_path, monkeypatch):
    """The file that a local server offers in place of the real download."""
    file = tmp_path / "server/metabric.zip"
    file.parent.mkdir()
    file.write_bytes(zipped(public_table))
    monkeypatch.setenv("MANYFITS_METABRIC_URL", serve(file.parent) + file.name)
    monkeypatch.setenv("MANYFITS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(metabric, "TABLE_SHA256", hashlib.sha256(public_table).hexdigest())
    return file


@pytest.fixture
def course(tmp_path, quick):
    """course(**metabric settings) writes a course file with a tiny study."""

    def write(**changes):
        training = quick["training"] | {"hidden": [8, 4], "supervised_steps": 50}
        tiny = quick | {"top": 4, "chain": 2, "paper": 1, "training": training}
        text = yaml.safe_load((SITE / "course.yml").read_text()) | {"metabric": tiny | changes}
        (tmp_path / "course.yml").write_text(yaml.safe_dump(text))
        return tmp_path / "course.yml"

    return write


def test_the_download_is_checked_and_cached(download, public_table):
    cached = metabric.download_table()
    assert cached.read_bytes() == public_table
    cached.write_text("damaged")
    assert metabric.download_table().read_bytes() == public_table
    download.unlink()
    assert metabric.download_table() == cached


@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "damaged"),
        (lambda file: file.write_text("<html>Please sign in</html>"), "not a zip"),
        (lambda file: file.write_bytes(zipped(b"a,b\n1,2\n")), "checksum differs"),
        (Path.unlink, "404"),
    ],
)
def test_a_bad_download_is_never_kept(download, tmp_path, spoil, message):
    spoil(download)
    with pytest.raises(OSError, match=f"(?s){message}.*--data FILE"):
        metabric.download_table()
    assert not list(tmp_path.glob("cache/*.csv"))


@pytest.mark.slow
def test_it_computes_only_what_is_stale(precompute, course, download, tmp_path):
    def refresh(*options, **changes):
        return precompute("metabric", "--course", course(**changes), "--jobs", 1, *options).output

    assert refresh().count("Wrote") == 3
    results = read_metabric(load_course(course()).metabric, tmp_path / "results")
    names = ["control-1", "control-2", "far-1", "far-2", "banned-1", "paper-1", "printed-1"]
    assert [model.name for model in results.subtype.models] == names
    assert len(results.subtype.patients) == 59 and set(results.er.classes) == {
        "Positive",
        "Negative",
    }
    assert [results.er.features[at] for at in results.er.marked] == ["ERBB2"]

    paper = results.subtype.model("paper-1")
    assert paper.references == ["control-1"] and (paper.role, paper.penalty) == ("paper", "hinge")
    assert [fit.push_weights for fit in paper.folds] == [[pytest.approx(0.01)]] * 2
    assert results.subtype.model("far-1").references == ["control-1", "control-2"]
    assert [len(model.top) for model in results.signatures.models] == [4] * 4

    assert "Everything is up to date" in refresh()
    assert "Wrote" not in refresh("--data", download)
    (tmp_path / "results/metabric/er.parquet").write_text("damaged")
    with pytest.raises(ValueError, match=r"er\.parquet is damaged") as advice:
        read_metabric(load_course(course()).metabric, tmp_path / "results", tmp_path / "a/c.yml")
    whole = f"precompute metabric --course {tmp_path}/a/c.yml --out {tmp_path}/results/metabric"
    assert f"Run `{whole}`" in str(advice.value)
    assert refresh("--data", download).count("Wrote") == 1
    assert read_metabric(load_course(course()).metabric, tmp_path / "results").er == results.er

    with pytest.raises(ValueError, match="does not match"):
        read_metabric(load_course(course(chain=3)).metabric, tmp_path / "results")
    assert "not from the 489-gene table" in refresh(chain=3)

    assert "kept as" in refresh("--data", download, chain=3)
    undone = refresh("--data", download)
    assert "subtype.old1.parquet has these settings" in undone and "Controls" not in undone
    assert read_metabric(load_course(course()).metabric, tmp_path / "results") == results


def test_bare_precompute_skips_metabric_unless_a_chapter_needs_it(precompute, course):
    path = course()
    assert "subtype.parquet" in precompute("--course", path, "--dry-run").output
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | {"chapters": ["lab"]}))
    run = precompute("--course", path, "--dry-run")
    assert run.exit_code == 0 and "metabric" not in run.output.replace(str(path.parent), "")


def test_chens_network_is_a_setting():
    assert Metabric(training="chen", keep=20_000).training == CHEN
    assert CHEN.hidden == (1024, 512)


@pytest.mark.parametrize("archive", [None, "gztar", "zip"])
def test_a_cbioportal_study_is_read_from_its_folder_or_archive(shared_data, tmp_path, archive):
    genes = pd.read_csv(shared_data / "metabric_1980x1000.csv.gz", index_col=0, usecols=range(42))
    expression = genes.drop(columns="CLAUDIN_SUBTYPE").T.rename_axis("Hugo_Symbol").reset_index()
    expression.insert(1, "Entrez_Gene_Id", range(40))
    expression.loc[39, "Hugo_Symbol"] = "LSM1"
    expression.loc[0, "MB-0002"] = None
    folder = tmp_path / "study/brca_metabric"
    folder.mkdir(parents=True)
    expression.to_csv(folder / metabric.EXPRESSION[0], sep="\t", index=False, na_rep="NA")
    shutil.copy(shared_data / metabric.CLINICAL, folder)
    path = (
        Path(shutil.make_archive(tmp_path / "study", archive, folder.parent)) if archive else folder
    )

    studies = metabric.read_metabric_data(path)
    data = studies["subtype"]
    assert data.values.shape == (1974, 39) and np.isnan(data.values).sum() == 1
    assert [data.classes[at] for at in data.labels] == list(genes["CLAUDIN_SUBTYPE"][data.patients])
    assert data.values[:, 5] == pytest.approx(genes["ERBB2"][data.patients])
    assert {"GRB7", "ERBB2"} <= {data.features[at] for at in data.marked}
    assert studies["er"].classes == ["Positive", "Negative"]


def test_the_pam50_genes_are_the_published_ones(shared_data):
    published = pd.read_csv(shared_data / "pam50-genes.csv")
    assert set(metabric.PAM50.split()) == {*published["symbol"], *published["alias"].dropna()}


def test_the_committed_results_are_fresh_without_the_data():
    assert not stale_work(load_course(SITE / "course.yml"), SITE / "results/metabric")
    assert sum(path.stat().st_size for path in SITE.glob("results/metabric/*")) < 5e6


def test_the_committed_far_models_have_let_go_of_every_controls_genes():
    result = read_metabric(load_course(SITE / "course.yml").metabric, SITE / "results").subtype
    controls, far = result.by_role("control"), result.by_role("far")[:3]
    assert result.baselines.controls_validation > result.baselines.logistic_validation - 0.03
    for fold in range(result.settings.folds * result.settings.repeats):
        new = {gene for model in far for gene in model.folds[fold].top}
        assert len(new) == len(far) * result.top
        assert new.isdisjoint(gene for model in controls for gene in model.folds[fold].top)
    assert all(model.shuffle_cost.estimate <= 0.01 for model in far)
    assert [row.feature for row in result.feature_rows] == result.controls_top


def test_the_committed_short_lists_are_disjoint_and_beat_the_networks_top_lists():
    results = read_metabric(load_course(SITE / "course.yml").metabric, SITE / "results")
    lists = results.signatures.models
    assert len(lists) == 4 and len({gene for model in lists for gene in model.top}) == 100
    assert lists[2].score.estimate >= results.subtype.model("far-2").top_alone + 0.03
