info:
  description: 'The system of record for the card game Loo: play, store, replay and validate hands.


    Send a key, a seat token or a share link''s token as `Authorization: Bearer …`. Every error is a

    problem document with a stable `code`. Ignore fields, event types and enum values that you do not

    know: later releases add them.

    '
  title: Lanterloo
  version: 0.1.0
paths:
  /v1/me:
    get:
      tags:
      - Access
      operationId: identify
      summary: Check a credential
      description: 'For these roles: guest, seat, reader, writer, referee.'
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Identity'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/views:
    get:
      tags:
      - Access
      operationId: list_views
      summary: Ask which views of a game a credential allows
      description: Ask which views of a game a credential allows
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Views'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/seats/{seat}/token:
    post:
      tags:
      - Access
      operationId: replace_seat_token
      summary: Replace a seat's token
      description: 'The old token stops working, and so do the share links made with it.


        For these roles: writer, referee.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: path
        name: seat
        required: true
        schema:
          type: integer
          minimum: 0
      - in: header
        name: Idempotency-Key
        description: A repeat with this key gets the first answer, and stores nothing.
        schema:
          type: string
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatToken'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid. `idempotency_key_reused`: The idempotency
            key was used with another body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/shares:
    post:
      tags:
      - Access
      operationId: share_game
      summary: Make a share link
      description: 'It is read-only and for this game alone. It ends when it expires, or when the credential
        that

        made it is revoked or replaced.


        For these roles: seat, writer, referee.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewShareLink'
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShareLink'
        '400':
          description: '`malformed`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too_large`: A stated limit is passed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/events:
    post:
      tags:
      - Moves
      operationId: make_moves
      summary: Make a move, or several
      description: 'A batch is stored all or nothing. With `expected_version` in the body, or `If-Match`,
        the

        move is made only on that version; with neither, on the latest. Rulings need a referee key,

        and a seat token makes only its own seat''s moves.


        In a hosted game neither a dry run nor a batch can be used to look at a card that is still

        face down: a dry run''s answer stops at the first event that would turn one over.


        For these roles: seat, writer, referee.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      - in: query
        name: dry_run
        description: Judge the move, but store nothing.
        schema:
          type: boolean
          default: false
        required: false
      - in: header
        name: Idempotency-Key
        description: A repeat with this key gets the first answer, and stores nothing.
        schema:
          type: string
      - in: header
        name: If-Match
        description: 'The state''s ETag: make the move only on that version.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/DealMove'
              - $ref: '#/components/schemas/DeclareMove'
              - $ref: '#/components/schemas/ExchangeMove'
              - $ref: '#/components/schemas/PlayMove'
              - $ref: '#/components/schemas/TurnMove'
              - $ref: '#/components/schemas/ShowMove'
              - $ref: '#/components/schemas/SettleMove'
              - $ref: '#/components/schemas/ReportMove'
              - $ref: '#/components/schemas/JoinMove'
              - $ref: '#/components/schemas/LeaveMove'
              - $ref: '#/components/schemas/DisputeMove'
              - $ref: '#/components/schemas/RulingMove'
              - $ref: '#/components/schemas/RetractMove'
              - $ref: '#/components/schemas/CloseMove'
              - $ref: '#/components/schemas/MoveBatch'
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Moved'
        '200':
          description: 'A dry run: the move would be accepted.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Moved'
        '400':
          description: '`malformed`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '409':
          description: '`version_conflict`: The game has moved on. `out_of_turn`: It is another seat''s
            turn. `wrong_phase`: The move cannot be made now. `game_closed`: The game is closed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '412':
          description: '`version_conflict`: The game has moved on.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too_large`: A stated limit is passed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid. `invalid_deal`: The deal is not possible.
            `declaration_not_open`: The declaration is not open. `card_not_held`: The seat does not hold
            the card. `illegal_play`: The card breaks a duty. `no_flush`: No flush is known. `no_finding`:
            There is no finding to rule on. `wrong_settlement`: The settlement is not what is due. `ambiguous_player`:
            Several players have the name. `idempotency_key_reused`: The idempotency key was used with
            another body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
    get:
      tags:
      - Moves
      operationId: list_events
      summary: Read a game's log
      description: In order, as the viewer may see it. Events that a `retract` undid stay, and are marked.
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      - in: query
        name: after
        description: Start after this version.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Event'
                  next:
                    type:
                    - string
                    - 'null'
                    description: The `cursor` of the next page; null on the last.
                required:
                - items
                - next
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games:
    post:
      tags:
      - Games
      operationId: open_game
      summary: Open a game
      description: 'Players are made on first use. A hosted game''s answer has a token for each seat.


        For these roles: writer, referee.'
      security:
      - bearer: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: A repeat with this key gets the first answer, and stores nothing.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedGame'
        '400':
          description: '`malformed`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '409':
          description: '`external_id_taken`: The external id is in use.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too_large`: A stated limit is passed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid. `invalid_rules`: The rules cannot
            be played. `invalid_deal`: The deal is not possible. `ambiguous_player`: Several players have
            the name. `idempotency_key_reused`: The idempotency key was used with another body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
    get:
      tags:
      - Games
      operationId: list_games
      summary: List the club's games
      description: 'The latest played comes first. `disputed=true` gives a referee those with open disputes.


        For these roles: reader, writer, referee.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: preset
        description: The preset that a game was opened with, whatever it overrode.
        schema:
          type: string
          enum:
          - three-card
          - unlimited
          - no-miss
          - club-law
          - five-card-miss
          - classic
          - irish
          - five-card
          - pam-loo
          - hoyle
          - beginner
          - lanterloo
          - chalks
        required: false
      - in: query
        name: since
        description: Played on or after this date.
        schema:
          type: string
          format: date
        required: false
      - in: query
        name: until
        description: Played on or before this date.
        schema:
          type: string
          format: date
        required: false
      - in: query
        name: player
        description: Games in which this player has a seat.
        schema:
          type: string
          format: uuid
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum:
          - open
          - closed
        required: false
      - in: query
        name: external_id
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: disputed
        description: Games with, or without, an open dispute.
        schema:
          type: boolean
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/GameSummary'
                  next:
                    type:
                    - string
                    - 'null'
                    description: The `cursor` of the next page; null on the last.
                required:
                - items
                - next
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}:
    get:
      tags:
      - Games
      operationId: read_state
      summary: Read a game's state
      description: 'Cards that the viewer may not see are `??`, at every version. The `ETag` serves

        `If-None-Match` here, and `If-Match` on a move.'
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      - in: query
        name: at
        description: The state as it was at this version.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: header
        name: If-None-Match
        description: An ETag that the client already has.
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameState'
        '304':
          description: The state is the one that `If-None-Match` names.
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /healthz:
    get:
      tags:
      - Operations
      operationId: check_health
      summary: Ask whether the process is alive
      description: Ask whether the process is alive
      security:
      - bearer: []
      - {}
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /readyz:
    get:
      tags:
      - Operations
      operationId: check_readiness
      summary: Ask whether the database answers
      description: Ask whether the database answers
      security:
      - bearer: []
      - {}
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/validations:
    post:
      tags:
      - Records
      operationId: validate_record
      summary: Judge a record
      description: Needs no key, and stores nothing. The answer is 200 whatever the verdict.
      security:
      - bearer: []
      - {}
      parameters:
      - in: query
        name: replay
        description: Also give this hand, frame by frame.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JsonRecord'
          text/plain:
            schema:
              type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Validation'
        '400':
          description: '`malformed`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too_large`: A stated limit is passed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid. `invalid_rules`: The rules cannot
            be played. `invalid_deal`: The deal is not possible.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /openapi.yaml:
    get:
      tags:
      - Reference
      operationId: read_contract
      summary: Download this contract
      description: Download this contract
      security:
      - bearer: []
      - {}
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            application/yaml:
              schema:
                type: string
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /docs:
    get:
      tags:
      - Reference
      operationId: show_contract
      summary: Read this contract as a page
      description: Read this contract as a page
      security:
      - bearer: []
      - {}
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            text/html:
              schema:
                type: string
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/hands:
    get:
      tags:
      - Replays
      operationId: list_game_hands
      summary: List a game's hands
      description: A line for each deal or report, misdeals too.
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/ListedHand'
                  next:
                    type:
                    - string
                    - 'null'
                    description: The `cursor` of the next page; null on the last.
                required:
                - items
                - next
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/hands/{hand}:
    get:
      tags:
      - Replays
      operationId: replay_hand
      summary: Replay one hand
      description: Each frame is an event and the state after it.
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: path
        name: hand
        required: true
        schema:
          type: integer
          minimum: 0
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/games/{game}/audit:
    get:
      tags:
      - Replays
      operationId: audit_game
      summary: Audit a game, or one hand
      description: Finds every illegal card that the cards seen by this viewer can prove.
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: seat
        description: See the game as this seat does.
        schema:
          type: integer
          minimum: 0
          maximum: 63
        required: false
      - in: query
        name: view
        description: See the game as a spectator does.
        schema:
          type: string
          enum:
          - public
        required: false
      - in: query
        name: hand
        description: Judge only this hand.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The credential may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/rulesets:
    get:
      tags:
      - Rule sets
      operationId: list_rulesets
      summary: List the presets
      description: List the presets
      security:
      - bearer: []
      - {}
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/RuleSet'
                  next:
                    type:
                    - string
                    - 'null'
                    description: The `cursor` of the next page; null on the last.
                required:
                - items
                - next
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/rulesets/{name}:
    get:
      tags:
      - Rule sets
      operationId: read_ruleset
      summary: Read a preset
      description: Read a preset
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuleSet'
        '401':
          description: '`unauthenticated`: A valid credential is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not_found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid_request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '429':
          description: '`rate_limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The service cannot answer just now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
tags:
- name: Access
  description: Keys come from `lanterloo keys create`; tokens and links from here.
- name: Moves
  description: Each move is judged, and stored as one or more events.
- name: Games
  description: A game is a log of events, and its state is their fold.
- name: Operations
  description: For load balancers and monitoring.
- name: Records
  description: A game written down, as JSON or in the `.loo` notation.
- name: Reference
  description: This document.
- name: Replays
  description: Step back through a hand, and see who broke which duty.
- name: Rule sets
  description: Each preset is a named set of options, and a game may change any.
openapi: 3.1.0
components:
  schemas:
    Envelope:
      type: object
      properties:
        version:
          type: integer
          description: Its place in the log; the opening is 1.
        at:
          type: string
          format: date-time
        by:
          type: string
          description: A key's id, `seat:2`, or `service`.
        hash:
          type:
          - string
          - 'null'
          description: It covers this event and all before it. Null in a dry run.
        retracted:
          type: boolean
          description: A later `retract` undid it.
      required:
      - version
      - at
      - by
      - hash
      - retracted
    Rules:
      description: The options, as docs/rules.md explains them. `rule_set` makes a checked one.
      type: object
      properties:
        preset:
          type: string
        hand_size:
          type: integer
          enum:
          - 3
          - 5
        pack:
          type: string
          enum:
          - full
          - short
        stake:
          type: integer
        staking:
          type: string
          enum:
          - after_no_loo
          - every_deal
          - never
        loo:
          anyOf:
          - type: string
            enum:
            - stake
            - pool
          - type: integer
        loo_cap:
          type: integer
        payout:
          type: string
          enum:
          - per_winner
          - per_trick
          - chalks
        hold_pool:
          type: boolean
        forced:
          type: string
          enum:
          - never
          - after_no_loo
        late_trump:
          type: boolean
        clubs_force:
          type: boolean
        exchange:
          type: string
          enum:
          - miss
          - draw
          - none
        defence:
          type: string
          enum:
          - none
          - stand_or_defend
          - play_or_defend
        lead:
          type: string
          enum:
          - free
          - any_trump
          - two_trumps
        trump_after_trick:
          type: boolean
        head:
          type: string
          enum:
          - never
          - trumps
          - always
        when_void:
          type: string
          enum:
          - any_trump
          - overtrump_else_trump
          - overtrump_else_free
          - free
        pam:
          type: string
          enum:
          - none
          - top_trump
          - top_card
          - trump_jack
        pam_civil:
          type: boolean
        flush:
          type: string
          enum:
          - none
          - trumps
          - any_suit
        blaze:
          type: boolean
        revoke:
          type: string
          enum:
          - replay
          - fine
          - forfeit
        revoke_stakes:
          type: integer
        winner:
          type: string
          enum:
          - chips
          - tricks
      required:
      - preset
      - hand_size
      - pack
      - stake
      - staking
      - loo
      - loo_cap
      - payout
      - hold_pool
      - forced
      - late_trump
      - clubs_force
      - exchange
      - defence
      - lead
      - trump_after_trick
      - head
      - when_void
      - pam
      - pam_civil
      - flush
      - blaze
      - revoke
      - revoke_stakes
      - winner
    OpenEvent:
      description: '`next_commitment`, here and in a deal, is the hash of the next hosted hand''s seed.'
      type: object
      properties:
        type:
          const: open
        format:
          type: integer
        mode:
          type: string
          enum:
          - hosted
          - recorded
        rules:
          $ref: '#/components/schemas/Rules'
        players:
          type: array
          items:
            type: string
        pool:
          type: integer
        follows_loo:
          type: boolean
        starting_chips:
          type: integer
        max_hands:
          type:
          - integer
          - 'null'
        played_on:
          type:
          - string
          - 'null'
        title:
          type:
          - string
          - 'null'
        external_id:
          type:
          - string
          - 'null'
        public:
          type: boolean
        reveal:
          type: string
          enum:
          - never
          - close
          - hand
        next_commitment:
          type:
          - string
          - 'null'
      required:
      - type
      - format
      - mode
      - rules
      - players
      - pool
      - follows_loo
      - starting_chips
      - max_hands
      - played_on
      - title
      - external_id
      - public
      - reveal
      - next_commitment
      allOf:
      - $ref: '#/components/schemas/Envelope'
    DealEvent:
      description: '`hands` has None for a seat that is away, and `miss` is None if none was dealt.'
      type: object
      properties:
        type:
          const: deal
        hand:
          type: integer
        dealer:
          type: integer
        forced:
          type: boolean
        hands:
          type: array
          items:
            type:
            - array
            - 'null'
            items:
              type: string
        miss:
          type:
          - array
          - 'null'
          items:
            type: string
        turn_up:
          type:
          - string
          - 'null'
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
        cut:
          type:
          - string
          - 'null'
        seed:
          type:
          - string
          - 'null'
        next_commitment:
          type:
          - string
          - 'null'
      required:
      - type
      - hand
      - dealer
      - forced
      - hands
      - miss
      - turn_up
      - delta
      - pool
      - cut
      - seed
      - next_commitment
      allOf:
      - $ref: '#/components/schemas/Envelope'
    DeclareEvent:
      description: '`cards` is the miss, if taken: its taker sees it here, and never in the deal.'
      type: object
      properties:
        type:
          const: declare
        hand:
          type: integer
        seat:
          type: integer
        choice:
          type: string
          enum:
          - stand
          - pass
          - miss
          - defend
        cards:
          type:
          - array
          - 'null'
          items:
            type: string
      required:
      - type
      - hand
      - seat
      - choice
      - cards
      allOf:
      - $ref: '#/components/schemas/Envelope'
    ExchangeEvent:
      description: '`reshuffled` says that the stock ran out during this draw.'
      type: object
      properties:
        type:
          const: exchange
        hand:
          type: integer
        seat:
          type: integer
        discard:
          type: array
          items:
            type: string
        draw:
          type: array
          items:
            type: string
        reshuffled:
          type: boolean
      required:
      - type
      - hand
      - seat
      - discard
      - draw
      - reshuffled
      allOf:
      - $ref: '#/components/schemas/Envelope'
    PlayEvent:
      description: '`winner` is set on the card that decides a trick.'
      type: object
      properties:
        type:
          const: play
        hand:
          type: integer
        seat:
          type: integer
        card:
          type: string
        winner:
          type:
          - integer
          - 'null'
      required:
      - type
      - hand
      - seat
      - card
      - winner
      allOf:
      - $ref: '#/components/schemas/Envelope'
    TurnEvent:
      type: object
      properties:
        type:
          const: turn
        hand:
          type: integer
        card:
          type: string
        winner:
          type: integer
      required:
      - type
      - hand
      - card
      - winner
      allOf:
      - $ref: '#/components/schemas/Envelope'
    ShowEvent:
      type: object
      properties:
        type:
          const: show
        hand:
          type: integer
        seat:
          type: integer
        cards:
          type: array
          items:
            type: string
      required:
      - type
      - hand
      - seat
      - cards
      allOf:
      - $ref: '#/components/schemas/Envelope'
    ReportEvent:
      type: object
      properties:
        type:
          const: report
        hand:
          type: integer
        dealer:
          type: integer
        forced:
          type: boolean
        tricks:
          type: array
          items:
            type:
            - integer
            - 'null'
        miss:
          type:
          - integer
          - 'null'
        defender:
          type:
          - integer
          - 'null'
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
      required:
      - type
      - hand
      - dealer
      - forced
      - tricks
      - miss
      - defender
      - delta
      - pool
      allOf:
      - $ref: '#/components/schemas/Envelope'
    SettleEvent:
      description: '`loo` is what one loo cost in this hand; `chalks` are those still up after it.'
      type: object
      properties:
        type:
          const: settle
        hand:
          type: integer
        how:
          type: string
          enum:
          - played
          - unopposed
          - flush
          - misdeal
        tricks:
          type: array
          items:
            type: integer
        won:
          type: array
          items:
            type: integer
        paid:
          type: array
          items:
            type: integer
        looed:
          type: array
          items:
            type: integer
        loo:
          type: integer
        chalks:
          type:
          - array
          - 'null'
          items:
            type: integer
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
      required:
      - type
      - hand
      - how
      - tricks
      - won
      - paid
      - looed
      - loo
      - chalks
      - delta
      - pool
      allOf:
      - $ref: '#/components/schemas/Envelope'
    JoinEvent:
      description: '`after` is None for a player who is back in their old place.'
      type: object
      properties:
        type:
          const: join
        player:
          type: string
        seat:
          type: integer
        after:
          type:
          - integer
          - 'null'
      required:
      - type
      - player
      - seat
      - after
      allOf:
      - $ref: '#/components/schemas/Envelope'
    LeaveEvent:
      type: object
      properties:
        type:
          const: leave
        seat:
          type: integer
      required:
      - type
      - seat
      allOf:
      - $ref: '#/components/schemas/Envelope'
    DisputeEvent:
      type: object
      properties:
        type:
          const: dispute
        hand:
          type:
          - integer
          - 'null'
        seat:
          type:
          - integer
          - 'null'
        note:
          type:
          - string
          - 'null'
      required:
      - type
      - hand
      - seat
      - note
      allOf:
      - $ref: '#/components/schemas/Envelope'
    RulingEvent:
      description: For a revoke, `answers` has the versions of the illegal plays, and `resume` that of
        the first card taken back. `winners` is set in a closed game.
      type: object
      properties:
        type:
          const: ruling
        kind:
          type: string
          enum:
          - revoke
          - misdeal
          - irregularity
          - adjust
          - dismiss
          - void
        hand:
          type:
          - integer
          - 'null'
        seat:
          type:
          - integer
          - 'null'
        dispute:
          type:
          - integer
          - 'null'
        note:
          type:
          - string
          - 'null'
        remedy:
          anyOf:
          - type: string
            enum:
            - replay
            - fine
            - forfeit
          - type: 'null'
        answers:
          type: array
          items:
            type: integer
        resume:
          type:
          - integer
          - 'null'
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
        winners:
          type:
          - array
          - 'null'
          items:
            type: integer
      required:
      - type
      - kind
      - hand
      - seat
      - dispute
      - note
      - remedy
      - answers
      - resume
      - delta
      - pool
      - winners
      allOf:
      - $ref: '#/components/schemas/Envelope'
    RetractEvent:
      type: object
      properties:
        type:
          const: retract
        to:
          type: integer
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
      required:
      - type
      - to
      - delta
      - pool
      allOf:
      - $ref: '#/components/schemas/Envelope'
    CloseEvent:
      description: '`paid` is the fines for revokes in a hand that the close threw in.'
      type: object
      properties:
        type:
          const: close
        won:
          type: array
          items:
            type: integer
        paid:
          type: array
          items:
            type: integer
        winners:
          type: array
          items:
            type: integer
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
      required:
      - type
      - won
      - paid
      - winners
      - delta
      - pool
      allOf:
      - $ref: '#/components/schemas/Envelope'
    Event:
      oneOf:
      - $ref: '#/components/schemas/OpenEvent'
      - $ref: '#/components/schemas/DealEvent'
      - $ref: '#/components/schemas/DeclareEvent'
      - $ref: '#/components/schemas/ExchangeEvent'
      - $ref: '#/components/schemas/PlayEvent'
      - $ref: '#/components/schemas/TurnEvent'
      - $ref: '#/components/schemas/ShowEvent'
      - $ref: '#/components/schemas/ReportEvent'
      - $ref: '#/components/schemas/SettleEvent'
      - $ref: '#/components/schemas/JoinEvent'
      - $ref: '#/components/schemas/LeaveEvent'
      - $ref: '#/components/schemas/DisputeEvent'
      - $ref: '#/components/schemas/RulingEvent'
      - $ref: '#/components/schemas/RetractEvent'
      - $ref: '#/components/schemas/CloseEvent'
    Settlement:
      description: '`loo` is what one loo cost in this hand; `chalks` are those still up after it.'
      type: object
      properties:
        type:
          const: settle
        hand:
          type: integer
        how:
          type: string
          enum:
          - played
          - unopposed
          - flush
          - misdeal
        tricks:
          type: array
          items:
            type: integer
        won:
          type: array
          items:
            type: integer
        paid:
          type: array
          items:
            type: integer
        looed:
          type: array
          items:
            type: integer
        loo:
          type: integer
        chalks:
          type:
          - array
          - 'null'
          items:
            type: integer
        delta:
          type: array
          items:
            type: integer
        pool:
          type: integer
      required:
      - type
      - hand
      - how
      - tricks
      - won
      - paid
      - looed
      - loo
      - chalks
      - delta
      - pool
    Identity:
      type: object
      properties:
        role:
          type: string
          enum:
          - guest
          - seat
          - reader
          - writer
          - referee
          description: A `guest` has a share link.
        club:
          type:
          - string
          - 'null'
          description: The name of a key's club.
        game:
          type:
          - string
          - 'null'
          description: The game of a seat token or a share link.
        seat:
          type:
          - integer
          - 'null'
      required:
      - role
      - club
      - game
      - seat
    FieldError:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON pointer into the body, or a parameter's name.
        line:
          type: integer
          description: The line of a notation, or the row of a score sheet.
        text:
          type: string
        detail:
          type: string
      required:
      - detail
    ProblemDocument:
      description: Branch on `code`, and show `detail`.
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          enum:
          - malformed
          - unauthenticated
          - forbidden
          - not_found
          - method_not_allowed
          - version_conflict
          - out_of_turn
          - wrong_phase
          - game_closed
          - external_id_taken
          - too_large
          - invalid_request
          - invalid_rules
          - invalid_deal
          - declaration_not_open
          - card_not_held
          - illegal_play
          - no_flush
          - no_finding
          - wrong_settlement
          - ambiguous_player
          - idempotency_key_reused
          - rate_limited
          - internal_error
          - unavailable
        detail:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
        line:
          type: integer
          description: 'With `malformed`: the first line at fault.'
        position:
          type: integer
          description: The move at fault, counted from 1 in `events`.
        version:
          type: integer
          description: 'With `version_conflict`: the game''s version.'
        seat:
          type: integer
        card:
          type: string
        rule:
          type: string
          description: 'With `illegal_play`: the duty broken.'
        legal:
          type: array
          items:
            type: string
          description: 'With `illegal_play`: the cards that may be played.'
        options:
          type: array
          items:
            type: string
          description: 'With `declaration_not_open`: those that are.'
        claimed:
          description: With `wrong_settlement`.
        due:
          description: With `wrong_settlement`.
        candidates:
          type: array
          items:
            type: string
          description: 'With `ambiguous_player`: their ids.'
      required:
      - type
      - title
      - status
      - code
      - detail
    Views:
      description: What this credential sees of a game when it asks for nothing, and what it may ask for.
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          description: The seat whose cards it sees.
        reach:
          type: string
          enum:
          - public
          - settled
          - all
          description: 'Whose other cards it sees: nobody''s, the settled hands'' or all.'
        seats:
          type: array
          items:
            type: integer
          description: The seats that it may ask for with `?seat=`.
        may_share:
          type: boolean
      required:
      - seat
      - reach
      - seats
      - may_share
    SeatToken:
      type: object
      properties:
        seat:
          type: integer
        token:
          type: string
      required:
      - seat
      - token
    NewShareLink:
      description: By default the link shows what its maker sees. It can never show more than they may.
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 63
          description: Show the game as this seat sees it.
        view:
          type: string
          enum:
          - public
          description: Show it as a spectator sees it.
        expires_in:
          type: integer
          default: 604800
          minimum: 1
          maximum: 7776000
          description: In seconds.
      additionalProperties: false
    ShareLink:
      type: object
      properties:
        token:
          type: string
          description: Send it as a bearer token, or to the stream as `?share=`.
        url:
          type: string
          description: The game's page. The token is in its fragment, which no server is sent.
        seat:
          type:
          - integer
          - 'null'
          description: The seat whose cards it shows.
        reach:
          type: string
          enum:
          - public
          - settled
          - all
          description: 'Whose other cards it shows: nobody''s, the settled hands'' or all.'
        expires_at:
          type: string
          format: date-time
      required:
      - token
      - url
      - seat
      - reach
      - expires_at
    DealMove:
      description: Starts a hand. What a recorded game leaves out is unknown; a hosted one names no cards.
      type: object
      properties:
        type:
          type: string
          enum:
          - deal
        dealer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: By default, the seat whose deal it is.
        hands:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type:
            - array
            - 'null'
            maxItems: 52
            description: A whole hand.
            items:
              type: string
              description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
              examples:
              - AH
        miss:
          type:
          - array
          - 'null'
          maxItems: 52
          description: The spare hand.
          items:
            type: string
            description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
            examples:
            - AH
        turn_up:
          type:
          - string
          - 'null'
          description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
          examples:
          - AH
        cut:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 100
          description: Any text, mixed into a hosted shuffle.
      required:
      - type
      additionalProperties: false
    DeclareMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - declare
        seat:
          type: integer
          minimum: 0
          maximum: 63
        choice:
          type: string
          enum:
          - stand
          - pass
          - miss
          - defend
      required:
      - choice
      - seat
      - type
      additionalProperties: false
    ExchangeMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - exchange
        seat:
          type: integer
          minimum: 0
          maximum: 63
        discard:
          type:
          - array
          - 'null'
          maxItems: 52
          description: From none to all of the seat's cards.
          items:
            type: string
            description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
            examples:
            - AH
        draw:
          type:
          - array
          - 'null'
          maxItems: 52
          description: Recorded games only. Left out, it is unknown.
          items:
            type: string
            description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
            examples:
            - AH
      required:
      - seat
      - type
      additionalProperties: false
    PlayMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        seat:
          type: integer
          minimum: 0
          maximum: 63
        card:
          type: string
          description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
          examples:
          - AH
        as_played:
          type:
          - boolean
          - 'null'
          description: In a recorded game, keep an illegal card.
      required:
      - card
      - seat
      - type
      additionalProperties: false
    TurnMove:
      description: The dealer turns the late trump. Recorded games only.
      type: object
      properties:
        type:
          type: string
          enum:
          - turn
        card:
          type: string
          description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
          examples:
          - AH
      required:
      - card
      - type
      additionalProperties: false
    ShowMove:
      description: A playing seat lays cards face up. Recorded games only.
      type: object
      properties:
        type:
          type: string
          enum:
          - show
        seat:
          type: integer
          minimum: 0
          maximum: 63
        cards:
          type: array
          maxItems: 52
          description: One or more.
          items:
            type: string
            description: Rank then suit, in any case; `10` and suit symbols do too. `??` is unknown.
            examples:
            - AH
      required:
      - cards
      - seat
      - type
      additionalProperties: false
    SettleMove:
      description: Claims a flush or, in a record, repeats a settlement. Each figure given is checked.
      type: object
      properties:
        won:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        paid:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        delta:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
        pool:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
        type:
          type: string
          enum:
          - settle
        hand:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: The hand settled.
        how:
          type:
          - string
          - 'null'
          enum:
          - played
          - unopposed
          - flush
          - misdeal
          - null
        tricks:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        looed:
          type:
          - array
          - 'null'
          maxItems: 64
          items:
            type: integer
            minimum: 0
            maximum: 63
        loo:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
        chalks:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
      required:
      - type
      additionalProperties: false
    ReportMove:
      description: A whole hand with no cards, as a score sheet has it. Recorded games only.
      type: object
      properties:
        type:
          type: string
          enum:
          - report
        tricks:
          type: array
          maxItems: 64
          description: By seat; null did not play.
          items:
            type:
            - integer
            - 'null'
            minimum: 0
            maximum: 52
        dealer:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
        miss:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: The seat that took the miss.
        defender:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
      required:
      - tricks
      - type
      additionalProperties: false
    PlayerReference:
      description: A player by `id`, or else by the client's own `external_id`, made on first use.
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          format: uuid
        external_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Unique in the club.
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
          description: Used if the player has to be made.
      additionalProperties: false
    JoinMove:
      description: Between hands. A player who left gets their own seat back.
      type: object
      properties:
        type:
          type: string
          enum:
          - join
        player:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 100
            description: Matched whatever its case, spacing or Unicode form.
          - $ref: '#/components/schemas/PlayerReference'
        after:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: The player sits to the left of this seat.
      required:
      - player
      - type
      additionalProperties: false
    LeaveMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - leave
        seat:
          type: integer
          minimum: 0
          maximum: 63
      required:
      - seat
      - type
      additionalProperties: false
    DisputeMove:
      description: Stays open until a ruling names its version.
      type: object
      properties:
        type:
          type: string
          enum:
          - dispute
        hand:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: By default, the latest.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: The seat that raises it.
        note:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 2000
      required:
      - type
      additionalProperties: false
    RulingMove:
      description: Referees only.
      type: object
      properties:
        type:
          type: string
          enum:
          - ruling
        kind:
          type: string
          enum:
          - revoke
          - misdeal
          - irregularity
          - adjust
          - dismiss
          - void
        hand:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: For a revoke, by default the latest.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: The offender, for a revoke or irregularity.
        dispute:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2147483647
          description: The version that it ends.
        delta:
          type:
          - array
          - 'null'
          maxItems: 64
          description: 'For `adjust`: chips by seat, which sum to zero.'
          items:
            type: integer
            minimum: -1000000000
            maximum: 1000000000
        note:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 2000
      required:
      - kind
      - type
      additionalProperties: false
    RetractMove:
      description: A scorer's undo, within the last two hands. Recorded games only.
      type: object
      properties:
        type:
          type: string
          enum:
          - retract
        to:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version to go back to.
      required:
      - to
      - type
      additionalProperties: false
    CloseMove:
      description: Ends the game, throwing in any hand in progress. Each figure given is checked.
      type: object
      properties:
        won:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        paid:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        delta:
          type:
          - array
          - 'null'
          maxItems: 64
          description: By seat.
          items:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
        pool:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
        type:
          type: string
          enum:
          - close
        winners:
          type:
          - array
          - 'null'
          maxItems: 64
          items:
            type: integer
            minimum: 0
            maximum: 63
      required:
      - type
      additionalProperties: false
    MoveBatch:
      description: Moves that are stored all or nothing.
      type: object
      properties:
        events:
          type: array
          maxItems: 500000
          minItems: 1
          items:
            anyOf:
            - $ref: '#/components/schemas/DealMove'
            - $ref: '#/components/schemas/DeclareMove'
            - $ref: '#/components/schemas/ExchangeMove'
            - $ref: '#/components/schemas/PlayMove'
            - $ref: '#/components/schemas/TurnMove'
            - $ref: '#/components/schemas/ShowMove'
            - $ref: '#/components/schemas/SettleMove'
            - $ref: '#/components/schemas/ReportMove'
            - $ref: '#/components/schemas/JoinMove'
            - $ref: '#/components/schemas/LeaveMove'
            - $ref: '#/components/schemas/DisputeMove'
            - $ref: '#/components/schemas/RulingMove'
            - $ref: '#/components/schemas/RetractMove'
            - $ref: '#/components/schemas/CloseMove'
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Store only if the game is at this version.
      required:
      - events
      additionalProperties: false
    Turn:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          description: Null if nobody is present to deal.
        action:
          type: string
          enum:
          - deal
          - declare
          - exchange
          - play
          - turn
        options:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The open declarations, or the legal cards if the viewer can see the whole hand.
        since:
          type: string
          format: date-time
      required:
      - seat
      - action
      - options
      - since
    Place:
      description: A stored game's `version`, or a record's `position` (from 1) with its `line` in text.
      type: object
      properties:
        version:
          type: integer
        position:
          type: integer
        line:
          type: integer
    Finding:
      description: An illegal card.
      type: object
      properties:
        hand:
          type: integer
        event:
          $ref: '#/components/schemas/Place'
        proved_by:
          $ref: '#/components/schemas/Place'
          description: The event that first showed it to be illegal.
        seat:
          type: integer
        card:
          type: string
        proving_card:
          type: string
        rule:
          type: string
          enum:
          - lead_ace
          - lead_trump
          - lead_highest
          - follow_suit
          - pam_civil
          - head_trick
          - must_trump
          - overtrump
        legal:
          type: array
          items:
            type: string
          description: The cards, of those known, that could have been played.
        detail:
          type: string
        remedy:
          type: string
          description: What a `revoke` ruling does under this game's rules.
        cost:
          type: integer
          description: The chips that the ruling takes, as far as they can be told.
        legal_under:
          type: array
          items:
            type: string
          description: The presets whose duties would have allowed the card.
        ruling:
          anyOf:
          - $ref: '#/components/schemas/Place'
          - type: 'null'
          description: The ruling that answered it.
      required:
      - hand
      - event
      - proved_by
      - seat
      - card
      - proving_card
      - rule
      - legal
      - detail
      - remedy
      - cost
      - legal_under
      - ruling
    Receipt:
      description: 'Keep it: `lanterloo verify --receipt` shows whether the log was later cut or rewritten.'
      type: object
      properties:
        game:
          type: string
        version:
          type: integer
        hash:
          type: string
          description: The hash of the event at `version`, which covers all before it.
        key_id:
          type: string
          description: One of `/v1/signing-keys`.
        signature:
          type: string
          description: Ed25519, in hex.
      required:
      - game
      - version
      - hash
      - key_id
      - signature
    PlayerName:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          description: Null in a record that is not stored.
        name:
          type:
          - string
          - 'null'
          description: Null once the player is erased.
      required:
      - id
      - name
    Moved:
      type: object
      properties:
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: All that was stored, the service's own events too.
        turn:
          anyOf:
          - $ref: '#/components/schemas/Turn'
          - type: 'null'
          description: Null if the game is closed, or a dry run may not tell.
        pool:
          type: integer
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: The illegal cards that these events proved.
        receipt:
          anyOf:
          - $ref: '#/components/schemas/Receipt'
          - type: 'null'
          description: Null in a dry run.
        created_players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerName'
          description: With a `join`.
        seat_tokens:
          type: array
          items:
            type:
            - string
            - 'null'
          description: 'By seat: a token for each newcomer to a hosted game.'
      required:
      - version
      - events
      - turn
      - pool
      - findings
      - receipt
    RuleChoices:
      description: A preset, by default `three-card`, and the options that differ from it.
      type: object
      properties:
        preset:
          type: string
          minLength: 0
          maxLength: 100
          description: A preset's name.
          enum:
          - three-card
          - unlimited
          - no-miss
          - club-law
          - five-card-miss
          - classic
          - irish
          - five-card
          - pam-loo
          - hoyle
          - beginner
          - lanterloo
          - chalks
        hand_size:
          enum:
          - 3
          - 5
        pack:
          enum:
          - full
          - short
        stake:
          type: integer
          minimum: 1
          maximum: 1000000
        staking:
          enum:
          - after_no_loo
          - every_deal
          - never
        loo:
          anyOf:
          - enum:
            - stake
            - pool
          - type: integer
            minimum: 1
            maximum: 1000000
        loo_cap:
          type: integer
          minimum: 1
          maximum: 1000000000
        payout:
          enum:
          - per_winner
          - per_trick
          - chalks
        hold_pool:
          enum:
          - false
          - true
        forced:
          enum:
          - never
          - after_no_loo
        late_trump:
          enum:
          - false
          - true
        clubs_force:
          enum:
          - false
          - true
        exchange:
          enum:
          - miss
          - draw
          - none
        defence:
          enum:
          - none
          - stand_or_defend
          - play_or_defend
        lead:
          enum:
          - free
          - any_trump
          - two_trumps
        trump_after_trick:
          enum:
          - false
          - true
        head:
          enum:
          - never
          - trumps
          - always
        when_void:
          enum:
          - any_trump
          - overtrump_else_trump
          - overtrump_else_free
          - free
        pam:
          enum:
          - none
          - top_trump
          - top_card
          - trump_jack
        pam_civil:
          enum:
          - false
          - true
        flush:
          enum:
          - none
          - trumps
          - any_suit
        blaze:
          enum:
          - false
          - true
        revoke:
          enum:
          - replay
          - fine
          - forfeit
        revoke_stakes:
          type: integer
          minimum: 0
          maximum: 100
        winner:
          enum:
          - chips
          - tricks
      additionalProperties: false
    NewGame:
      type: object
      properties:
        rules:
          description: By default, `three-card`.
          anyOf:
          - type: string
            minLength: 0
            maxLength: 100
            description: A preset's name.
            enum:
            - three-card
            - unlimited
            - no-miss
            - club-law
            - five-card-miss
            - classic
            - irish
            - five-card
            - pam-loo
            - hoyle
            - beginner
            - lanterloo
            - chalks
          - $ref: '#/components/schemas/RuleChoices'
          - type: 'null'
        players:
          type: array
          maxItems: 1000
          description: By seat, clockwise.
          items:
            anyOf:
            - type: string
              minLength: 1
              maxLength: 100
              description: Matched whatever its case, spacing or Unicode form.
            - $ref: '#/components/schemas/PlayerReference'
        pool:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: Chips already in the pool.
        follows_loo:
          type:
          - boolean
          - 'null'
          description: Whether the first hand follows a loo. By default, if `pool` has chips.
        starting_chips:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: What each seat starts with.
        max_hands:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: The game closes itself after so many.
        played_on:
          type:
          - string
          - 'null'
          format: date
          description: The table's own date; by default, UTC today.
        title:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
        external_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Your own id, unique in the club.
        public:
          type:
          - boolean
          - 'null'
          description: Anybody may watch, with no credential.
        reveal:
          type:
          - string
          - 'null'
          enum:
          - never
          - close
          - hand
          - null
          description: When unplayed cards open to every viewer.
        mode:
          type: string
          enum:
          - hosted
          - recorded
          description: '`hosted`: the service deals. `recorded`: the client reports the cards.'
      required:
      - mode
      - players
      additionalProperties: false
    SeatState:
      type: object
      properties:
        seat:
          type: integer
        player:
          $ref: '#/components/schemas/PlayerName'
        present:
          type: boolean
        net:
          type: integer
          description: Chips won less chips paid; the sum of the seat's deltas.
        chips:
          type: integer
          description: '`starting_chips` plus `net`.'
        tricks:
          type: integer
          description: Taken in the hands settled.
        chalks:
          type: integer
      required:
      - seat
      - player
      - present
      - net
      - chips
      - tricks
      - chalks
    TrickPlay:
      type: object
      properties:
        seat:
          type: integer
        card:
          type: string
      required:
      - seat
      - card
    Trick:
      type: object
      properties:
        plays:
          type: array
          items:
            $ref: '#/components/schemas/TrickPlay'
        winner:
          type:
          - integer
          - 'null'
      required:
      - plays
      - winner
    HandState:
      type: object
      properties:
        number:
          type: integer
        dealer:
          type: integer
        forced:
          type: boolean
          description: Everybody plays, with no declarations.
        turn_up:
          type:
          - string
          - 'null'
          description: Null in a hand that began without a trump.
        trump:
          type:
          - string
          - 'null'
        late_trump:
          type:
          - string
          - 'null'
          description: The card turned in mid-hand.
        miss:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Null if there is none, or it has been taken.
        cards:
          type: array
          items:
            type: array
            items:
              type: string
          description: What each seat holds; `??` is unknown or hidden.
        declared:
          type: array
          items:
            anyOf:
            - type: string
              enum:
              - stand
              - pass
              - miss
              - defend
            - type: 'null'
        playing:
          type: array
          items:
            type: integer
          description: The seats that play, from the eldest.
        tricks:
          type: array
          items:
            $ref: '#/components/schemas/Trick'
      required:
      - number
      - dealer
      - forced
      - turn_up
      - trump
      - late_trump
      - miss
      - cards
      - declared
      - playing
      - tricks
    OpenedGame:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          description: Null in a record that is not stored.
        version:
          type: integer
        mode:
          type: string
          enum:
          - hosted
          - recorded
        status:
          type: string
          enum:
          - open
          - closed
        voided:
          type: boolean
          description: A ruling has taken the game out of all statistics.
        title:
          type:
          - string
          - 'null'
        played_on:
          type:
          - string
          - 'null'
          format: date
        external_id:
          type:
          - string
          - 'null'
        public:
          type: boolean
        reveal:
          type: string
          enum:
          - never
          - close
          - hand
        rules:
          $ref: '#/components/schemas/Rules'
        max_hands:
          type:
          - integer
          - 'null'
        starting_chips:
          type: integer
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatState'
        order:
          type: array
          items:
            type: integer
          description: Every seat, clockwise.
        pool:
          type: integer
        follows_loo:
          type: boolean
          description: Somebody was looed in the last hand settled.
        hands_dealt:
          type: integer
        hands_played:
          type: integer
          description: Settled, misdeals aside.
        hand:
          anyOf:
          - $ref: '#/components/schemas/HandState'
          - type: 'null'
          description: The hand in progress.
        turn:
          anyOf:
          - $ref: '#/components/schemas/Turn'
          - type: 'null'
          description: Null in a closed game, and just before a settlement.
        disputes:
          type: array
          items:
            type: integer
          description: The versions of those still open.
        winners:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: Null until the game is closed.
        next_commitment:
          type:
          - string
          - 'null'
          description: The SHA-256 of the next hosted hand's seed.
        created_players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerName'
          description: The players that this request made.
        seat_tokens:
          type: array
          items:
            type: string
          description: By seat, in a hosted game.
        receipt:
          $ref: '#/components/schemas/Receipt'
      required:
      - id
      - version
      - mode
      - status
      - voided
      - title
      - played_on
      - external_id
      - public
      - reveal
      - rules
      - max_hands
      - starting_chips
      - seats
      - order
      - pool
      - follows_loo
      - hands_dealt
      - hands_played
      - hand
      - turn
      - disputes
      - winners
      - next_commitment
      - created_players
      - receipt
    GameSummary:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          description: Null in a record that is not stored.
        version:
          type: integer
        mode:
          type: string
          enum:
          - hosted
          - recorded
        status:
          type: string
          enum:
          - open
          - closed
        voided:
          type: boolean
          description: A ruling has taken the game out of all statistics.
        title:
          type:
          - string
          - 'null'
        played_on:
          type:
          - string
          - 'null'
          format: date
        external_id:
          type:
          - string
          - 'null'
        public:
          type: boolean
        preset:
          type: string
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerName'
          description: By seat.
        hands:
          type: integer
          description: How many have ended.
        open_disputes:
          type: integer
      required:
      - id
      - version
      - mode
      - status
      - voided
      - title
      - played_on
      - external_id
      - public
      - preset
      - players
      - hands
      - open_disputes
    GameState:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          description: Null in a record that is not stored.
        version:
          type: integer
        mode:
          type: string
          enum:
          - hosted
          - recorded
        status:
          type: string
          enum:
          - open
          - closed
        voided:
          type: boolean
          description: A ruling has taken the game out of all statistics.
        title:
          type:
          - string
          - 'null'
        played_on:
          type:
          - string
          - 'null'
          format: date
        external_id:
          type:
          - string
          - 'null'
        public:
          type: boolean
        reveal:
          type: string
          enum:
          - never
          - close
          - hand
        rules:
          $ref: '#/components/schemas/Rules'
        max_hands:
          type:
          - integer
          - 'null'
        starting_chips:
          type: integer
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatState'
        order:
          type: array
          items:
            type: integer
          description: Every seat, clockwise.
        pool:
          type: integer
        follows_loo:
          type: boolean
          description: Somebody was looed in the last hand settled.
        hands_dealt:
          type: integer
        hands_played:
          type: integer
          description: Settled, misdeals aside.
        hand:
          anyOf:
          - $ref: '#/components/schemas/HandState'
          - type: 'null'
          description: The hand in progress.
        turn:
          anyOf:
          - $ref: '#/components/schemas/Turn'
          - type: 'null'
          description: Null in a closed game, and just before a settlement.
        disputes:
          type: array
          items:
            type: integer
          description: The versions of those still open.
        winners:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: Null until the game is closed.
        next_commitment:
          type:
          - string
          - 'null'
          description: The SHA-256 of the next hosted hand's seed.
      required:
      - id
      - version
      - mode
      - status
      - voided
      - title
      - played_on
      - external_id
      - public
      - reveal
      - rules
      - max_hands
      - starting_chips
      - seats
      - order
      - pool
      - follows_loo
      - hands_dealt
      - hands_played
      - hand
      - turn
      - disputes
      - winners
      - next_commitment
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    JsonRecord:
      description: A table and its moves. Every card is taken as played.
      type: object
      properties:
        rules:
          description: By default, `three-card`.
          anyOf:
          - type: string
            minLength: 0
            maxLength: 100
            description: A preset's name.
            enum:
            - three-card
            - unlimited
            - no-miss
            - club-law
            - five-card-miss
            - classic
            - irish
            - five-card
            - pam-loo
            - hoyle
            - beginner
            - lanterloo
            - chalks
          - $ref: '#/components/schemas/RuleChoices'
          - type: 'null'
        players:
          type: array
          maxItems: 1000
          description: By seat, clockwise.
          items:
            anyOf:
            - type: string
              minLength: 1
              maxLength: 100
              description: Matched whatever its case, spacing or Unicode form.
            - $ref: '#/components/schemas/PlayerReference'
        pool:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: Chips already in the pool.
        follows_loo:
          type:
          - boolean
          - 'null'
          description: Whether the first hand follows a loo. By default, if `pool` has chips.
        starting_chips:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: What each seat starts with.
        max_hands:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: The game closes itself after so many.
        played_on:
          type:
          - string
          - 'null'
          format: date
          description: The table's own date; by default, UTC today.
        title:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
        external_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: Your own id, unique in the club.
        public:
          type:
          - boolean
          - 'null'
          description: Anybody may watch, with no credential.
        reveal:
          type:
          - string
          - 'null'
          enum:
          - never
          - close
          - hand
          - null
          description: When unplayed cards open to every viewer.
        mode:
          type:
          - string
          - 'null'
          enum:
          - hosted
          - recorded
          - null
          description: Not needed, and of no effect.
        events:
          type:
          - array
          - 'null'
          maxItems: 500000
          items:
            anyOf:
            - $ref: '#/components/schemas/DealMove'
            - $ref: '#/components/schemas/DeclareMove'
            - $ref: '#/components/schemas/ExchangeMove'
            - $ref: '#/components/schemas/PlayMove'
            - $ref: '#/components/schemas/TurnMove'
            - $ref: '#/components/schemas/ShowMove'
            - $ref: '#/components/schemas/SettleMove'
            - $ref: '#/components/schemas/ReportMove'
            - $ref: '#/components/schemas/JoinMove'
            - $ref: '#/components/schemas/LeaveMove'
            - $ref: '#/components/schemas/DisputeMove'
            - $ref: '#/components/schemas/RulingMove'
            - $ref: '#/components/schemas/RetractMove'
            - $ref: '#/components/schemas/CloseMove'
      required:
      - players
      additionalProperties: false
    WrongSettlement:
      description: A `settle` or `close` in a record whose figures are not those due.
      type: object
      properties:
        hand:
          type: integer
        event:
          $ref: '#/components/schemas/Place'
        rule:
          type: string
          enum:
          - wrong_settlement
        detail:
          type: string
        claimed:
          description: The figures that are wrong, by name.
        due:
          description: What they should be.
      required:
      - hand
      - event
      - rule
      - detail
      - claimed
      - due
    HandResult:
      type: object
      properties:
        hand:
          type: integer
        settlement:
          anyOf:
          - $ref: '#/components/schemas/Settlement'
          - type: 'null'
      required:
      - hand
      - settlement
    Fault:
      description: The first move that cannot be followed.
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
        event:
          $ref: '#/components/schemas/Place'
      required:
      - code
      - detail
      - event
    Frame:
      type: object
      properties:
        place:
          $ref: '#/components/schemas/Place'
          description: As findings give places.
        event:
          $ref: '#/components/schemas/Event'
        state:
          $ref: '#/components/schemas/GameState'
          description: After the event.
      required:
      - place
      - event
      - state
    Replay:
      description: One hand, from its deal to its end. Retracted events are left out.
      type: object
      properties:
        hand:
          type: integer
        first_version:
          type: integer
          description: That of the deal or the report.
        last_version:
          type:
          - integer
          - 'null'
          description: That of the event that ended it.
        dealer:
          type: integer
        forced:
          type: boolean
        turn_up:
          type:
          - string
          - 'null'
        trump:
          type:
          - string
          - 'null'
        declared:
          type: array
          items:
            anyOf:
            - type: string
              enum:
              - stand
              - pass
              - miss
              - defend
            - type: 'null'
        settlement:
          anyOf:
          - $ref: '#/components/schemas/Settlement'
          - type: 'null'
          description: Null if in progress, or thrown in at the close.
        frames:
          type: array
          items:
            $ref: '#/components/schemas/Frame'
        findings:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Finding'
            - $ref: '#/components/schemas/WrongSettlement'
        afterwards:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: Later disputes and rulings about this hand.
      required:
      - hand
      - first_version
      - last_version
      - dealer
      - forced
      - turn_up
      - trump
      - declared
      - settlement
      - frames
      - findings
      - afterwards
    Validation:
      type: object
      properties:
        verdict:
          type: string
          enum:
          - legal
          - undecided
          - illegal
          - invalid
        findings:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Finding'
            - $ref: '#/components/schemas/WrongSettlement'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandResult'
        error:
          $ref: '#/components/schemas/Fault'
        players:
          type: array
          items:
            type: string
          description: By seat.
        net:
          type: array
          items:
            type: integer
          description: By seat, where the audit ends.
        pool:
          type: integer
        winners:
          type:
          - array
          - 'null'
          items:
            type: integer
        replay:
          anyOf:
          - $ref: '#/components/schemas/Replay'
          - type: 'null'
          description: With `?replay=N`; null if there is no hand N.
      required:
      - verdict
      - findings
      - hands
      - players
      - net
      - pool
      - winners
    ListedHand:
      type: object
      properties:
        hand:
          type: integer
        first_version:
          type: integer
          description: That of the deal or the report.
        last_version:
          type:
          - integer
          - 'null'
          description: That of the event that ended it.
        dealer:
          type: integer
        forced:
          type: boolean
        turn_up:
          type:
          - string
          - 'null'
        trump:
          type:
          - string
          - 'null'
        declared:
          type: array
          items:
            anyOf:
            - type: string
              enum:
              - stand
              - pass
              - miss
              - defend
            - type: 'null'
        settlement:
          anyOf:
          - $ref: '#/components/schemas/Settlement'
          - type: 'null'
          description: Null if in progress, or thrown in at the close.
        findings:
          type: integer
      required:
      - hand
      - first_version
      - last_version
      - dealer
      - forced
      - turn_up
      - trump
      - declared
      - settlement
      - findings
    Verdict:
      type: object
      properties:
        verdict:
          type: string
          enum:
          - legal
          - undecided
          - illegal
          - invalid
        findings:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Finding'
            - $ref: '#/components/schemas/WrongSettlement'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandResult'
        error:
          $ref: '#/components/schemas/Fault'
        players:
          type: array
          items:
            type: string
          description: By seat.
        net:
          type: array
          items:
            type: integer
          description: By seat, where the audit ends.
        pool:
          type: integer
        winners:
          type:
          - array
          - 'null'
          items:
            type: integer
      required:
      - verdict
      - findings
      - hands
      - players
      - net
      - pool
      - winners
    RuleSet:
      type: object
      properties:
        name:
          type: string
        summary:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
      required:
      - name
      - summary
      - rules
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
