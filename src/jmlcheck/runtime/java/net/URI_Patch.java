package java.net;

import jmlcheck.vm.Quiet;

final class URI_Patch {
    @Quiet int hash;
    @Quiet String string;
    @Quiet String schemeSpecificPart;
    @Quiet String decodedSchemeSpecificPart;
    @Quiet String decodedAuthority;
    @Quiet String decodedUserInfo;
    @Quiet String decodedPath;
    @Quiet String decodedQuery;
    @Quiet String decodedFragment;
}
