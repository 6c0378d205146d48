"""The schema and the statements of the PostgreSQL store."""

from infra.store.base import ENTRY, FORMAT, TABLE


def _digest_in(column: str, key: str) -> str:
    """SQL for the digest that a row's JSON gives under `key`, or NULL. It parses nothing."""
    mark, start = f'"{key}":"', f"substr({column}, 1, 512)"
    return f"substr({start}, nullif(position('{mark}'::bytea IN {start}), 0) + {len(mark)}, 64)"


SCHEMA = f"""
    -- The library all but turns vacuuming off, and we do replace and erase rows.
    ALTER TABLE {TABLE} RESET (autovacuum_vacuum_threshold, autovacuum_vacuum_scale_factor);
    CREATE FUNCTION intrigue_no_gap() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        -- The lock makes an append and an erasure of the same stream take turns.
        PERFORM FROM {TABLE} WHERE originator_id = NEW.originator_id
            AND originator_version = NEW.originator_version - 1
            AND coalesce({_digest_in("state", "hash")} = {_digest_in("NEW.state", "prev")}, true)
            FOR KEY SHARE;
        IF NOT FOUND THEN
            RAISE integrity_constraint_violation USING MESSAGE = 'an entry does not follow the last';
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER no_gap BEFORE INSERT ON {TABLE} FOR EACH ROW
        WHEN (NEW.topic = '{ENTRY}' AND NEW.originator_version <> 1) EXECUTE FUNCTION intrigue_no_gap();
    CREATE TABLE intrigue_format AS SELECT {FORMAT} AS format
"""
INSERT = f"INSERT INTO {TABLE} SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[])"
INSERT_ONE = f"INSERT INTO {TABLE} VALUES (%s, %s::bigint, %s, %b)"
UPSERT = f"""{INSERT} ON CONFLICT (originator_id, originator_version)
    DO UPDATE SET topic = excluded.topic, state = excluded.state"""
PICK = f"""SELECT originator_version, state, topic FROM {TABLE}
    WHERE originator_id = %s AND originator_version = ANY(%b::bigint[]) ORDER BY 1"""
TIPS = f"""SELECT coalesce(version, 0) AS version, hash
    FROM unnest(%b::text[]) WITH ORDINALITY AS asked (stream, place) LEFT JOIN LATERAL (
        SELECT originator_version AS version, encode({_digest_in("state", "hash")}, 'escape') AS hash
        FROM {TABLE} WHERE originator_id = stream ORDER BY 1 DESC LIMIT 1) AS tip ON true
    ORDER BY place"""
ERASE_STREAMS = f"DELETE FROM {TABLE} WHERE originator_id = ANY(%b::text[])"
ERASE_ROW = f"DELETE FROM {TABLE} WHERE originator_id = %s AND originator_version = %s"
