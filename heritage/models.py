import heritage.campaign.models
import heritage.lineage.models
import heritage.matches.models  # noqa: F401
