import karma.auction.models
import karma.cards.models
import karma.chapters.models
import karma.tokens.models
import karma.transformation.models  # noqa: F401
