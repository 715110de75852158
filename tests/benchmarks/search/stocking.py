"""Filling our library, and what that and one more document cost."""

from hashlib import file_digest
from itertools import islice
from pathlib import Path
from time import perf_counter

import numpy as np
from django.conf import settings
from django.db import connection

from knowledge.library.index import spaces
from portal.evaluation.retrieval.library import PER_DOCUMENT, Library, digests_of, in_documents
from portal.evaluation.retrieval.sets import Item
from portal.launcher.progress import progress_bar
from tests.benchmarks.search import systems
from tests.benchmarks.search.figures import megabytes
from tests.benchmarks.search.material import details_of

AT_ONCE = 50  # Documents whose vectors are stored together.
NEW_WORD = "quillomab"
TABLES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname ~ %s"


class Stocked(Library):
    """Its model is the real one, but its passages' vectors are given."""

    def __init__(self, organisation=None):
        super().__init__(organisation)
        if not (embedder := self.take_local_model()):
            raise SystemExit("This benchmark needs the local embedding model.")
        self.embedder, self.space = embedder, spaces.space_of(embedder)
        self.space.centre = np.zeros(
            len(self.space.centre)
        )  # Or ours would differ from the peers'.
        self.space.save()

    def store(self, pairs, count):
        documents = in_documents(pairs)
        with progress_bar("Storing") as progress:
            while some := list(islice(documents, AT_ONCE)):
                for document in self._in_review(some):
                    self.approve(document)
                progress(self.size, count)
        spaces.mark_built(self.space, is_built=True)

    def fill(self, pairs, count):
        """Store, approve and index pairs of item and vector. The model's own time is left out."""
        before, started = _database_bytes(), perf_counter()
        self.store(pairs, count)
        storing = perf_counter() - started
        connection.cursor().execute("VACUUM ANALYZE")  # Now, and not while something is timed.
        with progress_bar("Indexing"), systems.ours(self) as indexer:
            built = indexer.built()
        return {
            "passages": self.size,
            "stored_per_s": round(self.size / storing),
            "indexed_per_s": round(self.size / built["seconds"]),
            "indexer_peak_mb": megabytes(built["peak_bytes"]),
            "index_files_mb": megabytes(sum(file.stat().st_size for file in self._files())),
            "database_mb": megabytes(_database_bytes() - before),
        }

    def add_one(self, searcher, pairs):
        """From the start of an approval until another process, with no worker, has found it."""
        row, (_, vector) = self.size, pairs[0]
        news = Item("", f"{NEW_WORD} is given weekly.")
        [document] = self._in_review([[(news, vector), *pairs[1:]]])
        assert row not in searcher.ask(NEW_WORD, vector)[1], "It was found before its approval."
        before, started = self._fingerprints(), perf_counter()
        self.approve(document)
        _, rows = searcher.ask(NEW_WORD, vector)
        seconds, after = perf_counter() - started, self._fingerprints()
        assert row in rows, "The approved document was not found."
        return {
            "approval_to_found_ms": round(seconds * 1000),
            "files_before": len(before),
            "files_rewritten": sum(after.get(file) != before[file] for file in before),
            "new_files_mb": megabytes(sum(file.stat().st_size for file in after.keys() - before)),
        }

    def _in_review(self, groups):
        documents = [
            self.propose([item for item, _ in group], **details_of(self.size // PER_DOCUMENT))
            for group in groups
        ]
        digests = [digest for document in documents for digest in digests_of(document)]
        vectors = np.array([vector for group in groups for _, vector in group])
        spaces.store_vectors(self.space, digests, vectors)
        spaces.mark_embedded(self.space, [document.id for document in documents])
        return documents

    def _files(self):
        folder = Path(settings.LIBRARY_INDEX, str(self.organisation.id))
        return [path for path in folder.rglob("*") if path.is_file()]

    def _fingerprints(self):
        return {file: fingerprint(file) for file in self._files()}


def fingerprint(file):
    """It changes even when the same bytes are written again."""
    with file.open("rb") as stream:
        return file.stat().st_ino, file.stat().st_mtime_ns, file_digest(stream, "sha1").digest()


def _database_bytes():
    with connection.cursor() as cursor:
        return int(cursor.execute(TABLES, ["^library_"]).fetchone()[0])
