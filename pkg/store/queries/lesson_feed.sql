-- name: CreateLesson :exec
INSERT INTO lessons (id, tree_id, kind, subject, state, held_for, reason, cause, run_id, background, conversation_id, untrusted, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, now_us());

-- name: UpdateLesson :execrows
UPDATE lessons SET state = @state, held_for = @held_for, reason = @reason, untrusted = @untrusted,
    outcome = @outcome, trial_id = @trial_id, rounds = @rounds, approved = @approved
WHERE id = @id AND state = @from_state AND outcome = @from_outcome AND trial_id = @from_trial_id;

-- name: SetLessonOutcome :exec
UPDATE lessons SET outcome = @outcome WHERE trial_id = @trial_id AND outcome = 'pending';

-- name: LessonsAtGate :many
-- In each workspace one that has had a trial comes first, and then the oldest. An attempt's own are never tried.
SELECT sqlc.embed(lessons), trees.agent_id, trees.user_id,
    EXISTS (SELECT 1 FROM trials WHERE trials.id = lessons.trial_id AND trials.ended_at IS NULL) AS on_trial
FROM lessons JOIN trees ON trees.id = lessons.tree_id
WHERE (lessons.state = 'testing' OR lessons.outcome = 'pending')
    AND (lessons.background OR NOT EXISTS (SELECT 1 FROM runs WHERE runs.id = lessons.run_id AND runs.ended_at IS NULL))
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.id = trees.user_id)
ORDER BY lessons.tree_id, lessons.trial_id DESC, lessons.id;

-- name: Lessons :many
SELECT sqlc.embed(lessons), conversations.title, EXISTS (SELECT 1 FROM trials WHERE trials.id = lessons.trial_id) AS has_trial,
    CAST(NOT lessons.background AND EXISTS (SELECT 1 FROM runs WHERE runs.id = lessons.run_id AND runs.ended_at IS NULL) AS BOOLEAN) AS unfinished
FROM lessons LEFT JOIN conversations ON conversations.id = lessons.conversation_id
WHERE lessons.tree_id = @tree_id AND lessons.id <= @from_id AND (CAST(@state AS TEXT) = '' OR lessons.state = CAST(@state AS TEXT))
ORDER BY lessons.id DESC LIMIT @most;

-- name: LessonsOfRun :many
SELECT * FROM lessons WHERE run_id = $1 AND NOT background ORDER BY id DESC;

-- name: HeldLessons :many
SELECT * FROM lessons WHERE tree_id = $1 AND state IN ('waiting', 'testing');

-- name: RefusedLessons :many
SELECT * FROM lessons WHERE tree_id = @tree_id AND kind = @kind AND state IN ('rejected', 'undone') ORDER BY id DESC LIMIT @most;

-- name: LaterLessons :many
-- The live ones about the same subject that came into force after one did, the latest first.
SELECT lessons.* FROM lessons JOIN amendments ON amendments.id = lessons.id
WHERE lessons.tree_id = @tree_id AND lessons.subject = @subject AND lessons.state = 'live'
    AND amendments.changed_at > (SELECT own.changed_at FROM amendments own WHERE own.id = @id)
ORDER BY amendments.changed_at DESC;

-- name: AddLessonRevision :exec
INSERT INTO lesson_revisions (lesson_id, revision_id) VALUES ($1, $2);

-- name: DeleteLessonRevisions :exec
DELETE FROM lesson_revisions WHERE lesson_id = $1;

-- name: LessonsOfRevision :many
-- Those that a revision was a step of, or undid.
SELECT sqlc.embed(lessons), step.undoes FROM lesson_revisions step JOIN lessons ON lessons.id = step.lesson_id
WHERE step.revision_id = @revision_id AND lessons.tree_id = @tree_id;

-- name: ReverseLessonRevision :exec
UPDATE lesson_revisions SET revision_id = @reverted_by, undoes = NOT undoes WHERE lesson_id = @lesson_id AND revision_id = @revision_id;

-- name: AddUndoingRevision :exec
INSERT INTO lesson_revisions (lesson_id, revision_id, undoes) VALUES ($1, $2, TRUE);

-- name: LessonStands :one
SELECT EXISTS (SELECT 1 FROM lesson_revisions WHERE lesson_id = $1 AND NOT undoes);

-- name: Refusals :many
SELECT mark FROM refusals WHERE tree_id = $1;

-- name: AddRefusal :exec
INSERT INTO refusals (tree_id, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: DeleteRefusal :exec
DELETE FROM refusals WHERE tree_id = $1 AND mark = $2;

-- name: CanReview :one
-- Only an account can sign in.
SELECT EXISTS (SELECT 1 FROM users WHERE id = $1 AND payer_id IS NULL);

-- name: IsTrusted :one
-- Nothing speaks for a conversation that has been deleted.
SELECT EXISTS (SELECT 1 FROM conversations WHERE id = $1 AND NOT untrusted);
