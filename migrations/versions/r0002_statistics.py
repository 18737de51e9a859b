"""Statistics. Every row derives from one game's log, and belongs to one of its seats."""

from alembic import op

revision = "0002"
down_revision = "0001"

_SCHEMA = """
-- Each seat in each settled hand.
CREATE TABLE hands (
    game_id uuid NOT NULL,
    pool bigint NOT NULL,
    won bigint NOT NULL,
    paid bigint NOT NULL,
    net bigint NOT NULL,
    loo integer NOT NULL,
    staked integer NOT NULL,
    version integer NOT NULL,
    hand smallint NOT NULL,
    seat smallint NOT NULL,
    table_size smallint NOT NULL,
    position smallint NOT NULL,
    tricks smallint NOT NULL,
    revokes smallint NOT NULL,
    trumps smallint,
    sealed_trumps smallint,  -- never read for an answer: the close moves it to `trumps`
    miss_open boolean NOT NULL,
    looed boolean NOT NULL,
    flush boolean NOT NULL,
    declared text NOT NULL,
    how text NOT NULL,
    PRIMARY KEY (game_id, seat, hand)
);

-- How each seat stands in its game. It is narrow, as a leaderboard reads all of a club's rows.
-- Here and in `tallies` no indexed column ever changes, and pages keep room for updates in place.
CREATE TABLE standings (
    game_id uuid NOT NULL,
    club_id uuid NOT NULL,
    player_id uuid NOT NULL,
    net bigint NOT NULL,
    hands_net bigint NOT NULL,
    biggest_win bigint NOT NULL,
    biggest_loo integer NOT NULL,
    played_on date NOT NULL,
    stake integer NOT NULL,
    version integer NOT NULL,
    seat smallint NOT NULL,
    hands smallint NOT NULL,
    at_risk smallint NOT NULL,
    looed smallint NOT NULL,
    biggest_win_hand smallint NOT NULL,
    biggest_loo_hand smallint NOT NULL,
    winner boolean NOT NULL,
    preset text NOT NULL,
    net_squares numeric NOT NULL,
    outcomes text NOT NULL,  -- a letter for each hand of the game, up to the seat's last
    PRIMARY KEY (game_id, seat)
) WITH (fillfactor = 85);
-- Or a long game would have its letters compressed anew with every hand.
ALTER TABLE standings ALTER outcomes SET STORAGE EXTERNAL;
CREATE INDEX standings_by_player ON standings (player_id, played_on, game_id);
CREATE INDEX standings_by_club ON standings (club_id, played_on, game_id);

-- A seat's breakdowns. Each number is a table of counts written side by side, so that one sum()
-- adds hundreds of them. Rows are left uncompressed, since unpacking would cost more than adding.
CREATE TABLE tallies (
    game_id uuid NOT NULL,
    player_id uuid NOT NULL,
    played_on date NOT NULL,
    stake integer NOT NULL,
    seat smallint NOT NULL,
    preset text NOT NULL,
    by_declared numeric NOT NULL,
    by_position numeric NOT NULL,
    by_table_size numeric NOT NULL,
    by_trumps numeric NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITH (fillfactor = 70, toast_tuple_target = 8160);
CREATE INDEX tallies_by_player ON tallies (player_id, preset, stake, played_on);

CREATE INDEX games_voided ON games (club_id, id) WHERE voided;
CREATE INDEX players_by_club ON players (club_id, id) WHERE merged_into IS NULL;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
