package java.text;

/** All threads share its one instance, and nothing reads the indices. */
final class DontCareFieldPosition_Patch {
    DontCareFieldPosition_Patch() {}

    public void setBeginIndex(int index) {}

    public void setEndIndex(int index) {}
}
